"""One player's figures in a season, and the score that they come to."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from math import fsum

from games.leagues.scoring.rating import PROVISIONAL_GAMES, START


class RankBy(StrEnum):
    TOTAL = "total"
    AVERAGE = "average"
    BEST = "best"


class Tiebreak(StrEnum):
    WINS = "wins"
    HEAD_TO_HEAD = "head_to_head"
    CONDUCT = "conduct"
    OPPONENTS = "opponents"
    AVERAGE = "average"
    GAMES = "games"
    RATING = "rating"


@dataclass(frozen=True)
class RankingRules:
    by: RankBy
    # The minimum for an average, or how many best games count.
    games: int
    tiebreaks: Sequence[Tiebreak]

    @property
    def uses_rating(self) -> bool:
        return Tiebreak.RATING in self.tiebreaks


@dataclass(slots=True)
class Standing:
    player: int
    # What each game and bye earned, before penalties.
    earned: list[float] = field(default_factory=list)
    games: int = 0
    # What an average divides by: games and byes, with a part of a game counted as that part.
    played: float = 0
    wins: int = 0
    penalties: float = 0
    adjusted: float = 0
    # Brought from a spreadsheet. They come with no games, so they are no part of an average.
    opening: float = 0
    rating: float = START
    rated_games: int = 0
    withdrawn: bool = False
    finalist: bool = False
    score: float = 0
    # None for those who have withdrawn or have too few games.
    rank: int | None = None
    # What put them ahead of, or behind, someone with the same score.
    tiebreak: Tiebreak | None = None
    name: str = ""

    def add_games(self, count: int, each: float, weight: float, wins: int, penalties: int) -> None:
        """Games that earned the same `each`. The other figures are their sums."""
        self.earned += [each] * count
        self.games += count
        self.played += weight
        self.wins += wins
        self.penalties += penalties

    def add_bye(self, points: float) -> None:
        self.earned.append(points)
        self.played += 1

    def add_penalty(self, points: float) -> None:
        self.penalties += points

    def adjust(self, points: float) -> None:
        self.adjusted = round(self.adjusted + points, 1)

    @property
    def provisional(self) -> bool:
        return self.rated_games < PROVISIONAL_GAMES

    @property
    def average(self) -> float:
        # A substitute's last few moves must not be blown up into a whole game's bonus.
        return round(self._net(self.earned) / max(self._played, 1), 2)

    def has_too_few_games(self, rules: RankingRules) -> bool:
        return rules.by is RankBy.AVERAGE and self._played < rules.games and not self.finalist

    def score_by(self, rules: RankingRules) -> float:
        if rules.by is RankBy.AVERAGE:
            return self.average
        best = sorted(self.earned)[-rules.games :] if rules.by is RankBy.BEST else self.earned
        return round(self._net(best) + self.opening, 1)

    @property
    def _played(self) -> float:
        # Shares are in thousandths. The order in which they were added must leave no trace.
        return round(self.played, 3)

    def _net(self, earned: list[float]) -> float:
        # Penalties count in full, also in games that are not among a player's best.
        return fsum(earned) - self.penalties + self.adjusted
