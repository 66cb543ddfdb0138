"""Everything that moved some players' points, in the order that it happened."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _

from games.leagues.models import Attendance, CorrectionKind, Place, Season
from games.leagues.scoring.points import Credit, read_credits
from games.leagues.scoring.ranking import Standing
from games.models import Seat


@dataclass(slots=True)
class Line:
    player: int
    at: datetime
    points: float
    # For a game: its result's id, and the credit unless it does not count for them.
    result: int | None = None
    credit: Credit | None = None
    is_bye: bool = False
    title: str = ""
    reason: str = ""

    def add_to(self, standing: Standing) -> None:
        if self.credit:
            standing.add_game(self.credit)
        elif self.is_bye:
            standing.add_bye(int(self.points))
        else:
            standing.adjusted += self.points


def ledger(season: Season, players: Collection[int], *, uncounted: bool = False) -> list[Line]:
    """With `uncounted`, for one player, it also lists the games that brought them nothing."""
    lines, wanted = [], set(players)
    results = season.results.filter(game__in=Seat.objects.filter(player__in=wanted).values("game"))
    for result, at, stored in results.values_list("pk", "at", "credits"):
        credits = [credit for credit in read_credits(stored) if credit.player in wanted]
        lines += [Line(credit.player, at, credit.points, result, credit) for credit in credits]
        if uncounted and not credits:
            lines += [Line(player, at, 0, result) for player in wanted]
    places = Place.objects.filter(round__season=season, player__in=wanted).select_related("round")
    for place in places.filter(attendance__in=(Attendance.BYE, Attendance.NO_SHOW)):
        assert place.round.published_at
        is_bye = place.attendance == Attendance.BYE
        lines.append(
            Line(
                place.player_id,
                place.round.published_at,
                season.bye_points if is_bye else -season.no_show_penalty,
                is_bye=is_bye,
                title=str(place.round),
                reason=_("Bye") if is_bye else _("No-show"),
            )
        )
    for row in season.corrections.filter(kind=CorrectionKind.ADJUST, player__in=wanted):
        title, points = _("Points adjusted"), float(row.points or 0)
        lines.append(Line(row.player_id or 0, row.at, points, title=title, reason=row.reason))
    return sorted(lines, key=lambda line: line.at)
