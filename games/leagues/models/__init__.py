from games.leagues.models.credit import Credit
from games.leagues.models.entry import Entry, EntryState
from games.leagues.models.league import League, Membership
from games.leagues.models.news import News, NewsKind
from games.leagues.models.people import Guest, Merge, PossibleDouble, Transfer
from games.leagues.models.result import Correction, CorrectionKind, RatingBook, Result
from games.leagues.models.round import (
    UNPUBLISHED,
    Attendance,
    CheckIn,
    Hitch,
    Round,
    RoundState,
    RoundTable,
    Venue,
)
from games.leagues.models.season import EntryRule, Season
from games.leagues.models.submission import Submission, SubmissionState

__all__ = [
    "UNPUBLISHED",
    "Attendance",
    "CheckIn",
    "Correction",
    "CorrectionKind",
    "Credit",
    "Entry",
    "EntryRule",
    "EntryState",
    "Guest",
    "Hitch",
    "League",
    "Membership",
    "Merge",
    "News",
    "NewsKind",
    "PossibleDouble",
    "RatingBook",
    "Result",
    "Round",
    "RoundState",
    "RoundTable",
    "Season",
    "Submission",
    "SubmissionState",
    "Transfer",
    "Venue",
]
