from games.models.game import Game, Seat, Status, Vacancy
from games.models.heartbeat import Heartbeat
from games.models.history import MoveEntry, Notice, NoticeKind
from games.models.people import Group, Player
from games.models.restore import Restore

__all__ = [
    "Game",
    "Group",
    "Heartbeat",
    "MoveEntry",
    "Notice",
    "NoticeKind",
    "Player",
    "Restore",
    "Seat",
    "Status",
    "Vacancy",
]
