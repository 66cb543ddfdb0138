"""The summaries of the games that a user may see."""

from django.db.models import QuerySet
from django.http import HttpRequest

from games.leagues.scope import visible_games
from games.stats.models import GameSummary, SeatSummary


def game_summaries(request: HttpRequest) -> QuerySet[GameSummary]:
    return GameSummary.objects.filter(**_in_scope(request))


def seat_summaries(request: HttpRequest) -> QuerySet[SeatSummary]:
    return SeatSummary.objects.filter(**_in_scope(request))


def _in_scope(request: HttpRequest) -> dict[str, object]:
    games = visible_games(request)
    # With no limit, a subquery would only stop the database reading straight through an index.
    return {"game__in": games.values("pk")} if games.query.has_filters() else {}
