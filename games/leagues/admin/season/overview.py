"""A season at a glance."""

from django.db.models import Count
from django.http import HttpRequest, HttpResponse

from games.leagues.admin.page import (
    show,
)
from games.leagues.models import EntryState, Season
from games.leagues.services.people.merging.doubles import waiting_doubles
from games.leagues.services.standings import name_all, standings_of
from games.leagues.wording import ranking_lines


def overview(request: HttpRequest, season: Season) -> HttpResponse:
    standings = standings_of(season)
    return show(
        request,
        season,
        "overview",
        "overview",
        leaders=name_all(season, standings[:5]),
        players=len(standings),
        counted=season.results.filter(why_not="").count(),
        pending=season.entries.filter(state=EntryState.PENDING).count(),
        doubles=waiting_doubles(season.league).count(),
        rounds=season.rounds.annotate(players=Count("check_ins")).order_by("number"),
        has_final=season.rounds.filter(is_final=True).exists(),
        ranking=ranking_lines(season),
    )
