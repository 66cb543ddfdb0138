"""Everything that moves a player's points: games, byes, no-shows, adjustments, opening points.

The standings, the race and a player's page all count all but the games from here.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from enum import Enum, auto
from operator import attrgetter
from typing import assert_never

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Sum

from games.leagues.models import Attendance, CheckIn, CorrectionKind, Result, Round, Season
from games.leagues.models.credit import as_number
from games.leagues.scoring.standing import Standing
from games.leagues.services.people.identity import Identities
from games.models import Seat

# Of a credit.
EARNED = F("win_points") + F("bonus")
PENALTIES = F("timeout_penalty") + F("walk_out_penalty")


class LineKind(Enum):
    GAME = auto()
    # They played in it, but it does not count, or not for them.
    UNCOUNTED_GAME = auto()
    BYE = auto()
    NO_SHOW = auto()
    ADJUSTMENT = auto()
    OPENING = auto()


@dataclass(slots=True)
class LedgerLine:
    kind: LineKind
    player: int
    at: datetime
    points: float = 0
    # For a game: its result's id, and what its points are made of.
    result: int | None = None
    earned: float = 0
    penalties: int = 0
    weight: float = 0
    won: bool = False
    # For a bye or a no-show.
    round: Round | None = None
    # For an adjustment.
    reason: str = ""

    def add_to(self, standing: Standing) -> None:
        match self.kind:
            case LineKind.GAME:
                standing.add_games(1, self.earned, self.weight, self.won, self.penalties)
            case LineKind.UNCOUNTED_GAME:
                pass
            case LineKind.BYE:
                standing.add_bye(self.points)
            case LineKind.NO_SHOW:
                standing.add_penalty(-self.points)
            case LineKind.ADJUSTMENT:
                standing.adjust(self.points)
            case LineKind.OPENING:
                standing.opening += self.points
            case _:
                assert_never(self.kind)


def ledger(season: Season, players: Collection[int]) -> list[LedgerLine]:
    """Oldest first."""
    theirs = Q(player__in=list(players))
    lines = [*_game_lines(season, theirs), *lines_besides_games(season, theirs)]
    return sorted(lines, key=attrgetter("at"))


def ledger_with_every_game(season: Season, player: int) -> list[LedgerLine]:
    """Oldest first, with the games that brought them nothing."""
    theirs = Q(player=player)
    counted = {line.result: line for line in _game_lines(season, theirs)}
    seats = Seat.objects.filter(player__in=Identities.in_season(season).rows(player))
    played = season.results.filter(game__in=seats.values("game"))
    games: dict[int | None, LedgerLine] = {
        result: LedgerLine(LineKind.UNCOUNTED_GAME, player, at, result=result)
        for result, at in played.values_list("pk", "at")
    }
    games |= counted
    return sorted([*games.values(), *lines_besides_games(season, theirs)], key=attrgetter("at"))


def byes_and_no_shows(season: Season) -> QuerySet[CheckIn]:
    """A game in the same round replaces a bye. In person, people also just swap tables."""
    played = Result.objects.filter(
        round_table__round=OuterRef("round"), why_not="", credits__player=OuterRef("player")
    )
    return CheckIn.objects.filter(
        (Q(attendance=Attendance.BYE) & ~Exists(played))
        | (Q(attendance=Attendance.NO_SHOW) & ~Exists(played.filter(round_table__in_person=True))),
        round__season=season,
    )


def lines_besides_games(season: Season, whose: Q) -> Iterator[LedgerLine]:
    worth = {
        Attendance.BYE.value: (LineKind.BYE, season.bye_points),
        Attendance.NO_SHOW.value: (LineKind.NO_SHOW, -season.no_show_penalty),
    }
    rounds = season.rounds.exclude(published_at=None).in_bulk()
    absent = byes_and_no_shows(season).filter(whose, round__in=rounds)
    for player, round_id, attendance in absent.values_list("player", "round", "attendance"):
        round, (kind, points) = rounds[round_id], worth[attendance]
        assert round.published_at
        yield LedgerLine(kind, player, round.published_at, points, round=round)
    adjustments = season.corrections.filter(whose, kind=CorrectionKind.ADJUST)
    for player, at, given, reason in adjustments.values_list("player", "at", "points", "reason"):
        yield LedgerLine(LineKind.ADJUSTMENT, player, at, float(given or 0), reason=reason)
    for player, opening in opening_points(season, whose).items():
        yield LedgerLine(LineKind.OPENING, player, season.starts_at, float(opening))


def opening_points(season: Season, whose: Q) -> dict[int, Decimal]:
    """Of those who have some. The trail holds each change to them."""
    changes = season.corrections.filter(whose, kind=CorrectionKind.OPENING).order_by()
    sums = changes.values_list("player").annotate(Sum("points"))
    # SQLite adds them up as floats.
    return {player: rounded for player, points in sums if (rounded := round(points, 1))}


def _game_lines(season: Season, whose: Q) -> list[LedgerLine]:
    credits = season.credits.filter(whose).order_by()
    rows = credits.values_list(
        "player", "result__at", "points", "result", EARNED, PENALTIES, "weight", as_number("won")
    )
    return [LedgerLine(LineKind.GAME, *row) for row in rows]
