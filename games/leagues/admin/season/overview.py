"""A season at a glance."""

from django.db.models import Count, Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games.leagues.admin.page import (
    show,
)
from games.leagues.models import EntryState, RoundTable, Season
from games.leagues.services.people.merging.doubles import waiting_doubles
from games.leagues.services.standings import name_all, standings_of
from games.leagues.wording import ranking_lines


def overview(request: HttpRequest, season: Season) -> HttpResponse:
    standings = standings_of(season)
    met = RoundTable.objects.filter(
        round=OuterRef("pk"), in_person=True, settled=False, round__published_at__isnull=False
    ).exclude(round__meets_at__gt=timezone.now())
    rounds = season.rounds.annotate(players=Count("check_ins"), awaits_result=Exists(met))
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
        rounds=rounds.order_by("number"),
        has_final=season.rounds.filter(is_final=True).exists(),
        is_decided=season.results.decisive().filter(round_table__round__is_final=True).exists(),
        ranking=ranking_lines(season),
    )
