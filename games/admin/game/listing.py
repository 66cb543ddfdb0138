from collections.abc import Sequence
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import date
from django.urls import URLPattern, path
from django.utils.html import format_html, format_html_join
from unfold.views import ChangeList

from games.access.sight import visible_games
from games.admin.game.import_page import import_page
from games.admin.game.interventions import intervene
from games.admin.game.move_log import step_logs
from games.admin.game.page import game_context
from games.admin.game.sharing import share_page
from games.admin.parts.exports import records_download
from games.admin.parts.filters import GameFilter
from games.admin.parts.game_rows import NEWEST_FIRST, as_rows, names_at, place_of
from games.admin.parts.history_admin import HistoryAdmin, HistoryList
from games.admin.parts.labels import ending_of, options_text, page_of, result_badge, winner_of
from games.admin.parts.player_parts import parts_in
from games.models import Game
from games.models.loaded_game import LoadedGame
from games.models.setup import Setup
from games.replay.pages import replay_response


class _FilteredGames(HistoryList):
    def get_filters_params(self, params: Any = None) -> dict[str, Any]:
        lookups = super().get_filters_params(params)
        return {key: value for key, value in lookups.items() if key not in GameFilter.base_fields}

    def get_queryset(self, request: HttpRequest, exclude_parameters: Any = None) -> QuerySet[Game]:
        self.filter = GameFilter(request)
        return as_rows(self.filter.narrow(super().get_queryset(request), self.query))

    @property
    def about(self) -> Sequence[int]:
        return self.filter.about


@admin.register(Game)
class GameAdmin(HistoryAdmin):
    icon = "history_edu"
    list_display = ("game", "result", "players", "place", "ended")
    ordering = NEWEST_FIRST
    search_fields = ("pk",)
    search_help_text = "Player, group, game number or record id"
    export_columns = (
        *("Game", "Group", "Status", "Started", "Ended", "Winner", "Ending"),
        *("Size", "Players", "Options"),
    )

    def visible(self, request: HttpRequest) -> QuerySet[Game]:
        return visible_games(request)

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return _FilteredGames

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        # GameFilter searches, since a role narrows what a name matches.
        return queryset, False

    @admin.display(ordering="pk")
    def game(self, game: Game) -> str:
        return str(game)

    def add_figures(self, request: HttpRequest, rows: list[Any], about: Sequence[int]) -> None:
        parts = parts_in(rows, about)
        for game in rows:
            game.parts = parts[game.pk]

    def result(self, game: Any) -> str:
        line = '<span class="av-part"><bdi>{}</bdi> {} as {}</span>'
        parts = ((part.name, part.result, part.role) for part in game.parts)
        lines = format_html_join("", line, parts)
        return format_html("<span>{}{}</span>", result_badge(game), lines)

    def players(self, game: Game) -> str:
        names = names_at(game)
        listed = format_html_join(", ", "<bdi>{}</bdi>", ([name] for name in names))
        return format_html('<span class="av-names"><b>{}</b> · {}</span>', len(names), listed)

    @admin.display(description="Group")
    def place(self, game: Game) -> str:
        return place_of(game)

    @admin.display(description="Ended (UTC)", ordering="finished_at")
    def ended(self, game: Game) -> str:
        return date(game.finished_at, "j M Y, H:i") or "–"

    def rows_to_export(self) -> QuerySet[Game]:
        return as_rows(Game.objects.all())

    def export_heading(self, about: Sequence[int]) -> Sequence[str]:
        return (*self.export_columns, *(("Player", "Role", "Result") if about else ()))

    def export_row(self, game: Any) -> Sequence[Any]:
        ending, names = ending_of(game), names_at(game)
        return (
            *(game.pk, place_of(game), game.status, game.started_at, game.finished_at),
            *(winner_of(game), ending, len(names), ", ".join(names)),
            options_text(Setup.from_stored(game.setup).options),
            *(", ".join(column) for column in zip(*game.parts, strict=True)),
        )

    def page_context(self, request: HttpRequest, game: Game) -> dict[str, Any]:
        return game_context(request, _loaded(game))

    def get_urls(self) -> list[URLPattern]:
        views = {
            "import": ("import/", import_page),
            "records": ("export.jsonl", self.records_view),
            "replay": ("<object_id>/replay/", self.replay_view),
            "share": ("<object_id>/share/", self.share_view),
            "intervene": ("<object_id>/do/<verb>/", self.intervention_view),
        }
        return [
            *(
                path(route, self.admin_site.admin_view(view), name=f"games_game_{name}")
                for name, (route, view) in views.items()
            ),
            *super().get_urls(),
        ]

    def records_view(self, request: HttpRequest) -> HttpResponse:
        return records_download(request, self.listed(request).queryset)

    def replay_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        game = self.get_object(request, object_id)
        return replay_response(
            request, _loaded(game), back_url=page_of("game", game.pk), step_logs=step_logs
        )

    def share_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        return share_page(self, request, _loaded(self.get_object(request, object_id)))

    def intervention_view(self, request: HttpRequest, object_id: str, verb: str) -> HttpResponse:
        return intervene(self, request, self.get_object(request, object_id), verb)


def _loaded(game: Game) -> LoadedGame:
    loaded = LoadedGame.read(game.pk)
    assert loaded is not None
    return loaded
