"""The points that a game brings. No database: a game's outcome and a season's prices go in."""

from msgspec import Struct, json

from games.leagues.scoring.outcome import Outcome, Part
from games.rules.roles import Side

# About 5 divided by how often that side wins at that size, so every deal is worth the same.
WIN_POINTS = {
    Side.GOOD: {5: 11, 6: 11, 7: 11, 8: 12, 9: 11, 10: 14},
    Side.EVIL: {5: 9, 6: 9, 7: 9, 8: 8, 9: 9, 10: 8},
}


class Scoring(Struct, frozen=True):
    win: dict[Side, dict[int, int]]
    merlin_survived: int
    assassin_hit: int
    timeout: int
    walk_out: int


class Credit(Struct, array_like=True, gc=False):
    """What one game brought one player."""

    player: int
    good: bool
    won: bool
    # How much of a game this is in an average.
    weight: float
    win: float
    bonus: int
    timeouts: int
    walk_out: int
    rating: float = 0
    rating_change: float = 0
    rated_games: int = 0

    @property
    def points(self) -> float:
        return round(self.win + self.bonus - self.timeouts - self.walk_out, 1)


read_credits = json.Decoder(tuple[Credit, ...]).decode


def score(outcome: Outcome, scoring: Scoring) -> list[Credit]:
    """A game without a winner concerns only those who walked out of it."""
    return [
        _credit(part, outcome, scoring)
        for part in outcome.parts
        if part.entered and not part.computer and (outcome.winner or part.walked_out)
    ]


def _credit(part: Part, outcome: Outcome, scoring: Scoring) -> Credit:
    size, won = len(outcome.deck), part.side is outcome.winner
    walk_out = scoring.walk_out if part.walked_out else 0
    if outcome.winner is None:
        # Otherwise spoiling a game would gain ground on the opponents who were winning it.
        walk_out = max(walk_out, scoring.win[part.side.other][size])
    return Credit(
        player=part.player,
        good=part.side is Side.GOOD,
        won=won and not part.walked_out,
        weight=1 if part.walked_out else part.share,
        win=round(scoring.win[part.side][size] * part.share, 1) if won else 0,
        bonus=part.merlin_survived * scoring.merlin_survived
        + part.assassin_hit * scoring.assassin_hit,
        timeouts=part.timeouts * scoring.timeout,
        walk_out=walk_out,
    )
