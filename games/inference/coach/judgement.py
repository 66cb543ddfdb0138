"""What the coach makes of a decision, before it is put into words."""

from enum import Enum, IntEnum, auto
from typing import NamedTuple

from games.inference.decisions import ChosenMove, Decision


class Grade(Enum):
    GOOD = auto()
    # The evidence spoke little for either choice.
    FAIR = auto()
    MISTAKE = auto()


class Sureness(IntEnum):
    """Each is the least percentage of cases in which such advice should prove right."""

    GUESS = 0
    LIKELY = 70
    SURE = 90


class Fact(Enum):
    """A kind of evidence. games.wording.coach has the sentence for each."""

    SEEN_EVIL = auto()
    PROVEN_EVIL = auto()
    ON_A_FAILED_QUEST = auto()
    ON_BOTH_FAILED_QUESTS = auto()
    NOBODY_FAILED = auto()
    FAILED_BEFORE = auto()
    LEFT_OUT = auto()
    BOTH_MERLINS = auto()
    CHANCE_EVIL = auto()
    LOOKED_EVIL = auto()
    CHANCE_CLEAN = auto()
    CHANCE_UNDER_TWO = auto()
    BEST_CHANCE = auto()
    BLIND_CHANCE = auto()
    NEXT_CHANCE = auto()
    COULD_FAIL = auto()
    COULD_NOT_FAIL = auto()
    CHANCE_COULD_FAIL = auto()
    LOOKED_SAFE = auto()
    OTHER_LOOKED_SAFE = auto()
    LAST_QUEST = auto()
    EVIL_NEEDED_ONE = auto()
    GOOD_NEEDED_ONE = auto()
    FIFTH_TEAM = auto()
    FIFTH_LEADER = auto()
    SHOWED_MERLIN = auto()
    HID_MERLIN = auto()
    SHOWED_EVIL = auto()
    HID_EVIL = auto()
    WORTH_THE_RISK = auto()
    TOO_DEAR = auto()
    ONLY_EVIL = auto()
    FELLOW_ABOARD = auto()
    SPARE_FAIL = auto()
    TOOK_TWO = auto()
    IF_IT_FAILED = auto()
    IF_IT_SUCCEEDED = auto()
    OPENING_PAIR = auto()
    CARD_TO_BE_SHOWN = auto()
    PLOT_IN_HAND = auto()
    LADY_KEPT = auto()
    LADY_FOR_DOUBT = auto()
    CHANCE_SUCCESS = auto()
    OTHERWISE_SUCCESS = auto()
    CHANCE_MERLIN = auto()
    LIKELIEST = auto()
    VOTED_AGAINST_EVIL = auto()
    LOVERS_UNKNOWN = auto()
    TURNED_EVIL = auto()
    TURNED_GOOD = auto()


class Clue(NamedTuple):
    kind: Fact
    seats: tuple[int, ...] = ()
    chance: float = 0.0
    # A quest's number, or how many of `total`.
    number: int = 0
    total: int = 0


class Judgement(NamedTuple):
    decision: Decision
    grade: Grade
    # How much of the side's chance of winning it gained or lost, as far as the seat could know.
    weight: float
    sureness: Sureness
    clues: list[Clue]
    # Only a mistake has one.
    better: ChosenMove | None = None


def sureness_of(right: float, wrong: float) -> Sureness:
    """From the chances that advice makes things better, and that it makes them worse."""
    percent = 100 * right / (right + wrong) if right else 0
    return max(each for each in Sureness if each <= percent)
