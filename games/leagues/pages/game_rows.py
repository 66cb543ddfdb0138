"""Results as the rows of a page."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from games.leagues.models import CorrectionKind, Result, Season
from games.leagues.models.result import read_outcome
from games.leagues.services.people.directory import public_names
from games.leagues.services.people.identity import Identities
from games.leagues.wording import called_off_text, why_not_text
from games.replay.links import is_shared
from games.wording.lists import listed
from games.wording.names import isolated
from games.wording.outcomes import WINNERS


@dataclass(frozen=True)
class GameRow:
    result: Result
    title: str
    outcome: str
    tone: str
    names: str
    why_not: str
    link: str


def with_details(results: QuerySet[Result]) -> QuerySet[Result]:
    detailed = results.select_related("game__group", "round_table__round")
    return detailed.defer("game__state").prefetch_related("corrections")


def game_rows(season: Season, results: Iterable[Result], *, organiser: bool) -> list[GameRow]:
    outcomes = {result: read_outcome(result.outcome) for result in results}
    head = Identities.in_season(season).head
    seated = {head(part.player) for each in outcomes.values() for part in each.participants}
    names = public_names(season.league_id, seated)
    rows = []
    for result, outcome in outcomes.items():
        called_off = called_off_text(result.game)
        rows.append(
            GameRow(
                result=result,
                title=str(result.round_table or _("Game %(number)d") % {"number": result.game_id}),
                outcome=str(WINNERS[outcome.winner]) if outcome.winner else called_off,
                tone=outcome.winner or "",
                names=listed(isolated(names[head(part.player)]) for part in outcome.participants),
                why_not=_why_not(season, result),
                link=_link(result, organiser),
            )
        )
    return rows


def _why_not(season: Season, result: Result) -> str:
    text = result.why_not and why_not_text(season, result.why_not)
    voidings = (row for row in result.corrections.all() if row.kind == CorrectionKind.VOID)
    return f"{text} “{next(voidings).reason}”" if result.voided else text


def _link(result: Result, organiser: bool) -> str:
    if organiser and result.is_in_person:
        return reverse("admin:leagues_season_result", args=[result.season_id, result.pk])
    if organiser:
        return reverse("admin:games_game_change", args=[result.game_id])
    return reverse("replay", args=[result.game.replay_token]) if is_shared(result.game) else ""
