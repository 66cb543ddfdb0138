"""What a computer's thought is made of, before it is put into words."""

from enum import Enum, auto
from typing import NamedTuple

from games.inference.decisions import ChosenMove


class Idea(Enum):
    # What it believed.
    SURE_OF_EVIL = auto()
    TAKES_TWO_FAILS = auto()
    TEAM_ODDS = auto()
    SAFEST_TEAM = auto()
    CAN_SINK = auto()
    CANNOT_SINK = auto()
    MAY_SINK = auto()
    SEAT_ODDS = auto()
    MERLIN_ODDS = auto()
    OTHER_MERLIN = auto()
    LOVERS_ODDS = auto()
    # Why it moved as it did.
    OWN_TEAM = auto()
    FIFTH_TEAM = auto()
    BACKS_TO_HIDE = auto()
    REJECTS_TO_HIDE = auto()
    PLAYS_SERVANT = auto()
    FITS_COVER = auto()
    SERVANTS_ODDS = auto()
    HABIT = auto()
    FAIL_WINS = auto()
    LAST_CHANCE = auto()
    LEAVES_FAIL = auto()
    OWES_FAIL = auto()
    WINS_TRUST = auto()
    SEEKS_DOUBT = auto()
    FLIP_HELPS = auto()
    NO_FLIP_HELPS = auto()
    FLIP_WOULD_SHOW = auto()
    CARD_WILL_SHOW = auto()
    UNSEEN_VOTE = auto()
    FEARS_FIFTH = auto()
    TRUSTS = auto()
    FAVOURS_FELLOW = auto()
    WATCHES = auto()
    OVERTURN_WINS = auto()
    WANTS_ANOTHER_TEAM = auto()
    WANTS_LEAD = auto()
    WANTS_PLOT = auto()
    # How the draw fell.
    IN_TWO_MINDS = auto()
    AGAINST_ODDS = auto()
    NOT_TODAY = auto()
    AT_RANDOM = auto()
    HUNCH = auto()


class Musing(NamedTuple):
    """One sentence of a thought."""

    idea: Idea
    seats: tuple[int, ...] = ()
    chance: float = 0
    # The chance of the safest team that could have been picked.
    best: float = 0


class Thought(NamedTuple):
    step: int
    move: ChosenMove
    musings: tuple[Musing, ...]
