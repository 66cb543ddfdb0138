"""How much things matter. The figures were measured on real games: see docs/coach.md."""

from math import comb
from typing import NamedTuple

from games.rules.board import Board
from games.rules.deal import hunted_roles

# How often Good went on to win three quests, by successes (rows) and failures so far.
_THREE_QUESTS = (
    (0.67, 0.54, 0.33, 0.0),
    (0.70, 0.61, 0.43, 0.0),
    (0.85, 0.76, 0.53, 0.0),
    (1.0, 1.0, 1.0),
)
_ASSASSIN_MISSES = 0.64
# How often a team is approved, before the fifth.
APPROVED = 0.57
# What Evil's chance of winning loses when one of them goes from trusted to known.
EVIL_COVER = 0.33


class Sabotage(NamedTuple):
    # How often a team fails that has enough Evil aboard.
    by_team: float
    # How often an Evil player plays Fail beside a fellow.
    beside_fellow: float


def sabotage(board: Board) -> Sabotage:
    if board.is_match_point:
        return Sabotage(0.9, 0.7)
    return Sabotage(0.7, 0.4) if board.quests_played else Sabotage(0.3, 0.2)


def three_quests(board: Board, *, successes: int = 0, failures: int = 0) -> float:
    """The chance that Good wins three quests, after that many more of each."""
    results = board.results
    return _THREE_QUESTS[results.count(True) + successes][results.count(False) + failures]


def good_wins(board: Board, *, successes: int = 0, failures: int = 0) -> float:
    survives = _ASSASSIN_MISSES if hunted_roles(board.deck, board.rulebook) else 1
    return survives * three_quests(board, successes=successes, failures=failures)


def swing(board: Board) -> float:
    """How much of the chance of winning hangs on the next quest."""
    return good_wins(board, successes=1) - good_wins(board, failures=1)


def vote_decides(board: Board) -> float:
    """The chance that the others are split evenly, if each is as likely to approve as not."""
    others = board.size - 1
    return comb(others, board.size // 2) / (1 << others)
