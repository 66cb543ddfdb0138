from games.models.game import Game, Seat, Status, Vacancy
from games.models.heartbeat import Heartbeat
from games.models.history import Kick, MoveEntry, Notice, NoticeKind, Restore, StepLink
from games.models.job import Job, JobChunk, JobState
from games.models.notebook import Notebook
from games.models.people import Group, Player
from games.models.quests import Proposal, Quest, UnwrittenHistory, Vote

__all__ = [
    "Game",
    "Group",
    "Heartbeat",
    "Job",
    "JobChunk",
    "JobState",
    "Kick",
    "MoveEntry",
    "Notebook",
    "Notice",
    "NoticeKind",
    "Player",
    "Proposal",
    "Quest",
    "Restore",
    "Seat",
    "Status",
    "StepLink",
    "UnwrittenHistory",
    "Vacancy",
    "Vote",
]
