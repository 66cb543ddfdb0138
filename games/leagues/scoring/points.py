"""The points that a game brings. No database: a game's outcome and a season's rules go in."""

from typing import NamedTuple

from msgspec import Struct

from games.leagues.scoring.outcome import Outcome, Participant
from games.rules.roles import Side

# About 5 divided by how often that side wins at that size, so every deal is worth the same.
WIN_POINTS = {
    Side.GOOD: {5: 11, 6: 11, 7: 11, 8: 12, 9: 11, 10: 14},
    Side.EVIL: {5: 9, 6: 9, 7: 9, 8: 8, 9: 9, 10: 8},
}


class PointRules(Struct, frozen=True):
    """What a season pays and charges for."""

    win: dict[Side, dict[int, int]]
    merlin_survived: int
    assassin_hit: int
    timeout: int
    walk_out: int


class GamePoints(NamedTuple):
    """What one game brings one player."""

    player: int
    is_good: bool
    won: bool
    # How much of a game this is in an average.
    weight: float
    win_points: float
    bonus: int
    timeout_penalty: int
    walk_out_penalty: int

    @property
    def total(self) -> float:
        return round(self.win_points + self.bonus - self.timeout_penalty - self.walk_out_penalty, 1)


def score(outcome: Outcome, rules: PointRules) -> list[GamePoints]:
    """A game without a winner concerns only those who walked out of it."""
    return [
        _points(part, outcome, rules)
        for part in outcome.participants
        if part.entered and not part.computer and (outcome.winner or part.walked_out)
    ]


def _points(part: Participant, outcome: Outcome, rules: PointRules) -> GamePoints:
    size, won = len(outcome.deck), part.side is outcome.winner
    walk_out = rules.walk_out if part.walked_out else 0
    if outcome.winner is None:
        # Otherwise spoiling a game would gain ground on the opponents who were winning it.
        walk_out = max(walk_out, rules.win[part.side.other][size])
    return GamePoints(
        player=part.player,
        is_good=part.side is Side.GOOD,
        won=won and not part.walked_out,
        weight=1 if part.walked_out else part.share,
        win_points=round(rules.win[part.side][size] * part.share, 1) if won else 0,
        bonus=part.merlin_survived * rules.merlin_survived + part.assassin_hit * rules.assassin_hit,
        timeout_penalty=part.timeouts * rules.timeout,
        walk_out_penalty=walk_out,
    )
