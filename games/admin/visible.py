"""The summaries of the games that a user may see."""

from typing import Any

from django.db.models import Case, F, Func, Q, QuerySet, Subquery, When
from django.http import HttpRequest

from games.leagues.scope import visible_games
from games.stats.models import GameSummary, SeatSummary


def game_summaries(request: HttpRequest) -> QuerySet[GameSummary]:
    return GameSummary.objects.filter(**_in_scope(request))


def seat_summaries(request: HttpRequest) -> QuerySet[SeatSummary]:
    return SeatSummary.objects.filter(**_in_scope(request))


def count_visible(request: HttpRequest, summaries: QuerySet[Any], field: str) -> Subquery:
    """For sorting a list: how many of each row's summaries are visible and have this field set."""
    scope = _in_scope(request)
    # As a filter, PostgreSQL would work the scope out again for every row of the list.
    counted = Case(When(Q(**scope), then=field)) if scope else F(field)
    return Subquery(summaries.values(results=Func(counted, function="COUNT")))


def _in_scope(request: HttpRequest) -> dict[str, object]:
    games = visible_games(request)
    # With no limit, a subquery would only stop the database reading straight through an index.
    return {"game__in": games.values("pk")} if games.query.has_filters() else {}
