"""From each player's tally to an ordered table."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby
from math import fsum

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from games.leagues.scoring.points import Credit, read_credits
from games.leagues.scoring.rating import PROVISIONAL_GAMES, START


class RankBy(TextChoices):
    TOTAL = "total", "Total points"
    AVERAGE = "average", "Average points, with a minimum of games"
    BEST = "best", "Each player's best games"


class Tiebreak(TextChoices):
    WINS = "wins", _("wins")
    HEAD_TO_HEAD = "head_to_head", _("head to head")
    CONDUCT = "conduct", _("fewest penalties")
    OPPONENTS = "opponents", _("strength of opponents")
    AVERAGE = "average", _("average points")
    GAMES = "games", _("games played")
    RATING = "rating", _("rating")


@dataclass(frozen=True)
class Ranking:
    by: str
    # The minimum for an average, or how many best games count.
    games: int
    tiebreaks: Sequence[str]


@dataclass(slots=True)
class Standing:
    player: int
    # What each game and bye earned, before penalties.
    earned: list[float] = field(default_factory=list)
    # Each game's credits as stored. Holding them all decoded would be the slow part of a table.
    tables: list[str] = field(default_factory=list)
    latest: Credit | None = None
    played: float = 0
    wins: int = 0
    penalties: float = 0
    adjusted: float = 0
    withdrawn: bool = False
    finalist: bool = False
    score: float = 0
    # None for those who have withdrawn or have too few games.
    rank: int | None = None
    # What put them ahead of, or behind, someone with the same score.
    tiebreak: Tiebreak | None = None
    name: str = ""

    def add_game(self, credit: Credit, table: str = "[]") -> None:
        self.tables.append(table)
        self.latest = credit
        self.earned.append(credit.win + credit.bonus)
        self.played += credit.weight
        self.wins += credit.won
        self.penalties += credit.timeouts + credit.walk_out

    def add_bye(self, points: int) -> None:
        self.earned.append(points)
        self.played += 1

    @property
    def games(self) -> int:
        return len(self.tables)

    @property
    def rating(self) -> float:
        return self.latest.rating if self.latest else START

    @property
    def provisional(self) -> bool:
        return not self.latest or self.latest.rated_games < PROVISIONAL_GAMES

    @property
    def average(self) -> float:
        # A substitute's last few moves must not be blown up into a whole game's bonus.
        return round(self._net(self.earned) / max(self.played, 1), 2)

    def score_by(self, ranking: Ranking) -> float:
        if ranking.by == RankBy.AVERAGE:
            return self.average
        best = sorted(self.earned)[-ranking.games :] if ranking.by == RankBy.BEST else self.earned
        return round(self._net(best), 1)

    def _net(self, earned: list[float]) -> float:
        # Penalties count in full, also in games that are not among a player's best.
        return fsum(earned) - self.penalties + self.adjusted


_Measure = Callable[[Standing], float]
_SIDES = (True, False)


def rank(standings: Iterable[Standing], ranking: Ranking) -> list[Standing]:
    """Best first: finalists, the rest, those with too few games, those who withdrew."""
    everyone = sorted(standings, key=lambda standing: standing.player)
    for standing in everyone:
        standing.score = standing.score_by(ranking)
    needed = ranking.games if ranking.by == RankBy.AVERAGE else 0
    measures = _measures(everyone)

    def order(standing: Standing) -> tuple[bool, bool, bool, float]:
        too_few = round(standing.played, 3) < needed and not standing.finalist
        return standing.withdrawn, too_few, not standing.finalist, -standing.score

    table: list[Standing] = []
    for (withdrawn, too_few, *_rest), level in groupby(sorted(everyone, key=order), key=order):
        if withdrawn or too_few:
            table += level
            continue
        for tied in _break_tie(list(level), ranking.tiebreaks, measures):
            for standing in tied:
                standing.rank = len(table) + 1
            table += tied
    return table


def _break_tie(
    tied: list[Standing], tiebreaks: Sequence[str], measures: dict[Tiebreak, _Measure]
) -> list[list[Standing]]:
    if len(tied) == 1 or not tiebreaks:
        return [tied]
    tiebreak = Tiebreak(tiebreaks[0])
    measure = _head_to_head(tied) if tiebreak is Tiebreak.HEAD_TO_HEAD else measures[tiebreak]
    by_value: dict[float, list[Standing]] = {}
    for standing in tied:
        by_value.setdefault(measure(standing), []).append(standing)
    if len(by_value) > 1:
        for standing in tied:
            # Beside everyone who has yet to play, it would only be noise.
            standing.tiebreak = tiebreak if standing.earned else None
    levels = (by_value[value] for value in sorted(by_value, reverse=True))
    return [still for level in levels for still in _break_tie(level, tiebreaks[1:], measures)]


def _measures(everyone: list[Standing]) -> dict[Tiebreak, _Measure]:
    averages = {standing.player: standing.average for standing in everyone}

    @cache
    def opposed(table: str) -> dict[int, tuple[float, int]]:
        """For each player at it, the sum of their opponents' averages, and how many they were."""
        credits = read_credits(table)
        sides = {good: [averages[c.player] for c in credits if c.good != good] for good in _SIDES}
        totals = {good: (fsum(theirs), len(theirs)) for good, theirs in sides.items()}
        return {credit.player: totals[credit.good] for credit in credits}

    def opponents(standing: Standing) -> float:
        met = [opposed(table).get(standing.player, (0, 0)) for table in standing.tables]
        count = sum(count for _total, count in met)
        return round(fsum(total for total, _count in met) / count, 6) if count else 0

    return {
        Tiebreak.WINS: lambda standing: standing.wins,
        Tiebreak.CONDUCT: lambda standing: -standing.penalties,
        Tiebreak.OPPONENTS: opponents,
        Tiebreak.AVERAGE: lambda standing: standing.average,
        Tiebreak.GAMES: lambda standing: standing.games,
        Tiebreak.RATING: lambda standing: round(standing.rating),
    }


def _head_to_head(tied: list[Standing]) -> _Measure:
    """Each one's wins less losses against the others, on opposite sides."""
    # Few tables had two of them, and set operations find those without a loop over every game.
    seen, shared = set[int](), dict[int, str]()
    for standing in tied:
        own = dict(zip(map(id, standing.tables), standing.tables, strict=True))
        shared |= {key: own[key] for key in seen.intersection(own)}
        seen.update(own)
    players, margins = {standing.player for standing in tied}, Counter[int]()
    for table in map(read_credits, shared.values()):
        ours = [each for each in table if each.player in players]
        for good in _SIDES:
            theirs = [each.won for each in ours if each.good != good]
            their_wins = sum(theirs)
            for mine in ours:
                if mine.good == good:
                    margins[mine.player] += mine.won * len(theirs) - their_wins
    return lambda standing: margins[standing.player]
