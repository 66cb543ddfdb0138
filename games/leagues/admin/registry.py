"""Leagues and seasons in the admin. Every page below a season is found through that season."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils import timezone

from games.access.scoped_admin import ScopedAdmin
from games.leagues.admin import league_page
from games.leagues.admin.page import season_status
from games.leagues.admin.people import person, players
from games.leagues.admin.rounds import pages as round_pages
from games.leagues.admin.rounds import scheduling, starting
from games.leagues.admin.season import closing, corrections, games, in_person, overview, rules
from games.leagues.admin.sheets import pages as sheet_pages
from games.leagues.models import League, Result, Season
from games.leagues.pages.redrawing import redrawn_if_scored
from games.leagues.services.presence.forgetting import delete_league
from games.leagues.services.results.rescoring import note_change, rescore
from games.leagues.services.scope import visible_leagues

_Page = Callable[..., HttpResponse]


class _OwnPages(ScopedAdmin):
    superusers_may = ("view", "delete")
    others_may = ("view",)
    actions = None
    # By name: the path after the object's id, and the view. The first is the object's own page.
    pages: dict[str, tuple[str, _Page]]

    def get_urls(self) -> list[URLPattern]:
        own = [
            path(
                f"<int:object_id>/{tail}",
                self.admin_site.admin_view(self._scoped(view)),
                name=f"leagues_{self.opts.model_name}_{name}",
            )
            for name, (tail, view) in self.pages.items()
        ]
        return [*own, *super().get_urls()]

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        return self._scoped(next(iter(self.pages.values()))[1])(request, object_id)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django would load and list every result and credit, and again under the write lock."""
        (deleted,) = objs
        seasons = list(deleted.seasons.all()) if isinstance(deleted, League) else [deleted]
        results = Result.objects.filter(season__in=seasons).count()
        names = [str(each) for each in dict.fromkeys([deleted, *seasons])]
        return names, {"seasons": len(seasons), "results": results}, set(), []

    def _scoped(self, view: _Page) -> _Page:
        def scoped(request: HttpRequest, object_id: object, **more: object) -> HttpResponse:
            found = self.get_object(request, str(object_id))
            league = found if isinstance(found, League) else found.league
            # In case a restart cut the scoring of the last change short.
            rescore(league.pk)
            with timezone.override(league.zone):
                return redrawn_if_scored(request, league, lambda: view(request, found, **more))

        return scoped


@admin.register(League)
class LeagueAdmin(_OwnPages):
    icon = "trophy"
    list_display = ("name", "plays_in", "is_public")
    search_fields = ("name",)
    list_before_template = "leagues/admin/how_to_start.html"
    pages = {
        "settings": ("settings/", league_page.settings),
        "new_season": ("new-season/", league_page.new_season),
    }

    def visible(self, request: HttpRequest) -> QuerySet[League]:
        return visible_leagues(request)

    def get_queryset(self, request: HttpRequest) -> QuerySet[League]:
        return super().get_queryset(request).prefetch_related("memberships__group")

    def delete_model(self, request: HttpRequest, obj: League) -> None:
        delete_league(obj)

    def plays_in(self, league: League) -> str:
        return ", ".join(str(membership) for membership in league.memberships.all())


@admin.register(Season)
class SeasonAdmin(_OwnPages):
    icon = "leaderboard"
    sidebar_place = 1
    list_display = ("__str__", "status", "starts_at", "ends_at")
    list_filter = ("league",)
    list_select_related = ("league",)
    pages = {
        "overview": ("overview/", overview.overview),
        "rules": ("rules/", rules.rules),
        "players": ("players/", players.players),
        "person": ("players/<int:player_id>/", person.person),
        "upload_sheet": ("sheets/", sheet_pages.upload),
        "sheet": ("sheets/<int:job_id>/", sheet_pages.preview),
        "games": ("games/", games.games),
        "game": ("games/<int:result_id>/", games.void_or_restore),
        "enter_result": ("results/new/", in_person.enter),
        "result": ("results/<int:result_id>/", in_person.result_page),
        "correct_result": ("results/<int:result_id>/correct/", in_person.correct),
        "review_result": ("results/sent-in/<int:submission_id>/", in_person.review),
        "corrections": ("corrections/", corrections.corrections),
        "close": ("close/", closing.close),
        "reopen": ("reopen/", closing.reopen),
        "new_round": ("rounds/new/", starting.new_round),
        "new_final": ("rounds/final/", starting.new_final),
        "schedule": ("rounds/schedule/", scheduling.schedule_rounds),
        "round": ("rounds/<int:number>/", round_pages.round_page),
        "round_settings": ("rounds/<int:number>/settings/", round_pages.settings),
        "round_players": ("rounds/<int:number>/players/", round_pages.who_plays),
        "round_seats": ("rounds/<int:number>/seats/", round_pages.seats),
        "round_sheet": ("rounds/<int:number>/sheet/", round_pages.seating_sheet),
    }

    def visible(self, request: HttpRequest) -> QuerySet[Season]:
        return Season.objects.filter(league__in=visible_leagues(request))

    def delete_model(self, request: HttpRequest, obj: Season) -> None:
        super().delete_model(request, obj)
        note_change(obj.league_id)
        transaction.on_commit(lambda: rescore(obj.league_id))

    def status(self, season: Season) -> str:
        return season_status(season)
