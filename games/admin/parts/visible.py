"""The summaries of the games that a user may see."""

from typing import Any

from django.db.models import Case, F, Func, QuerySet, Subquery, When
from django.http import HttpRequest

from games.access.sight import within_sight
from games.stats.models import GameSummary, SeatSummary


def game_summaries(request: HttpRequest) -> QuerySet[GameSummary]:
    return GameSummary.objects.filter(within_sight(request))


def seat_summaries(request: HttpRequest) -> QuerySet[SeatSummary]:
    return SeatSummary.objects.filter(within_sight(request))


def count_visible(request: HttpRequest, summaries: QuerySet[Any], field: str) -> Subquery:
    """For sorting a list: how many of each row's summaries are visible and have this field set."""
    scope = within_sight(request)
    # As a filter, PostgreSQL would work the scope out again for every row of the list.
    counted = Case(When(scope, then=field)) if scope else F(field)
    return Subquery(summaries.values(results=Func(counted, function="COUNT")))
