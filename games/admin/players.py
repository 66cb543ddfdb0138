from collections.abc import Sequence
from typing import Any

from django.contrib import admin
from django.db.models import F, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path

from games.access.sight import visible_games, visible_players
from games.admin.disputes.incidents import incidents_context
from games.admin.disputes.pairs import pair_context
from games.admin.parts.awards import awards_context
from games.admin.parts.charts import Bar, player_bars, role_bars
from games.admin.parts.game_rows import latest, of_kind
from games.admin.parts.history_admin import HistoryAdmin
from games.admin.parts.labels import games_text, rate_text
from games.admin.parts.player_parts import parts_in
from games.admin.parts.visible import count_visible, seat_summaries
from games.conduct.sight import bans_and_reports
from games.models import Player
from games.stats.careers import PARTNER_GAMES, Career, wins_by_player
from games.stats.models import SeatSummary
from games.stats.rates import Rate

PARTNERS_SHOWN = 6


@admin.register(Player)
class PlayerAdmin(HistoryAdmin):
    icon = "person"
    sidebar_place = 1
    list_display = ("name", "games", "wins", "known_as")
    ordering = ("name", "pk")
    search_fields = ("name", "username")
    search_help_text = "Name or @username"
    export_columns = ("Player", "Name", "Kind", "Games", "Wins", "Other games, with computers")

    def visible(self, request: HttpRequest) -> QuerySet[Player]:
        return visible_players(request)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        seats = SeatSummary.objects.filter(
            player=OuterRef("pk"), with_computers=OuterRef("is_computer")
        )
        results = count_visible(request, seats, "won")
        rows: QuerySet[Any] = super().get_queryset(request).alias(results=results)
        return rows.select_related("guest")

    def add_figures(self, request: HttpRequest, rows: list[Any], about: Sequence[int]) -> None:
        seats = seat_summaries(request).filter(player__in=rows)
        people, computers = (
            wins_by_player(seats.filter(with_computers=kind)) for kind in (False, True)
        )
        for player in rows:
            player.win_rate = (computers if player.is_computer else people).get(player.pk, Rate())
            player.apart = 0 if player.is_computer else computers.get(player.pk, Rate()).total

    @admin.display(ordering=F("results").desc())
    def games(self, player: Any) -> str:
        return games_text(player.win_rate.total, player.apart)

    @admin.display(description="Won")
    def wins(self, player: Any) -> str:
        return rate_text(player.win_rate)

    def kind(self, player: Player) -> str:
        if player.is_computer:
            return "Computer"
        if player.telegram_id:
            return "On Telegram"
        if hasattr(player, "guest"):
            return "Guest"
        return f"From records ({player.source})" if player.source else "From records"

    def known_as(self, player: Player) -> str:
        """It tells namesakes apart."""
        handle = f"@{player.username}" if player.username else f"player {player.pk}"
        return f"{self.kind(player)} · {handle}"

    def export_row(self, player: Any) -> Sequence[Any]:
        wins = player.win_rate
        return player.pk, player.name, self.kind(player), wins.total, wins.hits, player.apart

    def get_urls(self) -> list[URLPattern]:
        compare = self.admin_site.admin_view(self.compare_view)
        return [path("compare/", compare, name="games_player_compare"), *super().get_urls()]

    def compare_view(self, request: HttpRequest) -> HttpResponse:
        frame = self.admin_site.each_context(request) | {"opts": self.opts, "title": "Compare"}
        return render(request, "admin/games/pair.html", frame | pair_context(request))

    def page_context(self, request: HttpRequest, player: Player) -> dict[str, Any]:
        with_computers = player.is_computer or "computers" in request.GET
        career = Career(player, seat_summaries(request), with_computers=with_computers)
        games = visible_games(request).filter(pk__in=player.seats.values("game"))
        if not player.is_computer:
            games = of_kind(games, player.summaries.all(), with_computers)
        recent = latest(games)
        parts = parts_in((row["game"] for row in recent), [player.pk])
        for row in recent:
            row["parts"] = parts[row["game"].pk]
        bans, reports = bans_and_reports(request, player)
        return {
            **incidents_context(request, player),
            **awards_context(career),
            "bans": bans,
            "reports": reports,
            "career": career,
            "kind": self.kind(player),
            "with_computers": with_computers,
            "sides": [Bar(side.title(), wins, side) for side, wins in career.wins_by_side.items()],
            "roles": role_bars(career.wins_by_role),
            "partners": player_bars(career.best_partners(PARTNERS_SHOWN)),
            "partner_games": PARTNER_GAMES,
            "recent_games": recent,
        }
