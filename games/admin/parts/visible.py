"""The summaries of the games that a user may see."""

from typing import Any

from django.db import connection
from django.db.models import Case, F, Func, QuerySet, Subquery, When
from django.http import HttpRequest

from games.access.sight import within_sight
from games.models import Group
from games.stats.models import GameSummary, SeatSummary
from games.stats.overview import MANY_GAMES


def game_summaries(request: HttpRequest) -> QuerySet[GameSummary]:
    return GameSummary.objects.filter(within_sight(request))


def overview_summaries(request: HttpRequest, group: Group | None) -> QuerySet[GameSummary]:
    """For an Overview, of all that they see or of one group."""
    found = game_summaries(request).filter(**{"group": group} if group else {})
    is_all = request.user.is_superuser and not group
    if is_all or connection.vendor == "postgresql" or not found[MANY_GAMES:].exists():
        return found
    # The sum keeps SQLite to the indexes that hold all that each figure reads.
    every = GameSummary.objects.alias(of=F("group") + 0).filter(within_sight(request, group="of"))
    return every.filter(of=group.pk) if group else every


def seat_summaries(request: HttpRequest) -> QuerySet[SeatSummary]:
    return SeatSummary.objects.filter(within_sight(request))


def count_visible(request: HttpRequest, summaries: QuerySet[Any], field: str) -> Subquery:
    """For sorting a list: how many of each row's summaries are visible and have this field set."""
    scope = within_sight(request)
    # As a filter, PostgreSQL would work the scope out again for every row of the list.
    counted = Case(When(scope, then=field)) if scope else F(field)
    return Subquery(summaries.values(results=Func(counted, function="COUNT")))
