from collections.abc import Sequence
from typing import Any

from django.contrib import admin
from django.db.models import Count, F, Max, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import date

from games.access.sight import visible_games, visible_groups
from games.admin.parts.charts import overview_context, player_bars
from games.admin.parts.game_rows import latest, of_kind
from games.admin.parts.history_admin import HistoryAdmin
from games.admin.parts.labels import games_text, rate_text
from games.admin.parts.visible import (
    count_visible,
    game_summaries,
    overview_summaries,
    seat_summaries,
)
from games.models import Group
from games.rules.roles import Side
from games.stats.careers import best_players
from games.stats.models import GameSummary
from games.stats.overview import Overview
from games.stats.rates import Rate

PLAYERS_SHOWN = 10
_GOOD_WON = Q(winner=Side.GOOD)
_FINISHED = ~Q(winner="")


@admin.register(Group)
class GroupAdmin(HistoryAdmin):
    icon = "groups"
    sidebar_place = 2
    list_display = ("title", "finished_games", "good_wins", "last_game")
    ordering = ("title", "pk")
    search_fields = ("title",)
    search_help_text = "Title"
    export_columns = (
        "Group",
        "Title",
        "Games",
        "Good won",
        "Last game",
        "Other games, with computers",
    )

    def visible(self, request: HttpRequest) -> QuerySet[Group]:
        return visible_groups(request)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Group]:
        games = GameSummary.objects.filter(
            _FINISHED, group=OuterRef("pk"), with_computers=OuterRef("is_private")
        )
        results = count_visible(request, games, "winner")
        rows: QuerySet[Any] = super().get_queryset(request).alias(results=results)
        return rows

    def add_figures(self, request: HttpRequest, rows: list[Any], about: Sequence[int]) -> None:
        counts = (
            game_summaries(request)
            .filter(_FINISHED, group__in=rows)
            .values_list("group", "with_computers")
        )
        figures = {
            (group, with_computers): (Rate(wins, games), last)
            for group, with_computers, wins, games, last in counts.annotate(
                wins=Count("winner", filter=_GOOD_WON), games=Count("*"), last=Max("day")
            )
        }
        for group in rows:
            # A private chat has no games but those against computers.
            group.win_rate, last = figures.get((group.pk, group.is_private), (Rate(), None))
            apart, last_apart = figures.get((group.pk, not group.is_private), (Rate(), None))
            group.apart, group.last_day = (
                apart.total,
                max(filter(None, (last, last_apart)), default=None),
            )

    @admin.display(description="Games", ordering=F("results").desc())
    def finished_games(self, group: Any) -> str:
        return games_text(group.win_rate.total, group.apart)

    @admin.display(description="Good won")
    def good_wins(self, group: Any) -> str:
        return rate_text(group.win_rate)

    def last_game(self, group: Any) -> str:
        return date(group.last_day, "j M Y") or "–"

    def export_row(self, group: Any) -> Sequence[Any]:
        wins = group.win_rate
        return group.pk, group.title, wins.total, wins.hits, group.last_day, group.apart

    def page_context(self, request: HttpRequest, group: Group) -> dict[str, Any]:
        games = visible_games(request).filter(group=group)
        if not group.is_private:
            games = of_kind(games, GameSummary.objects.filter(group=group), False)
        summaries = overview_summaries(request, group).filter(with_computers=group.is_private)
        best = best_players(seat_summaries(request).filter(group=group), PLAYERS_SHOWN)
        return {
            **overview_context(Overview(summaries)),
            "best_players": player_bars(best),
            "recent_games": latest(games),
        }
