"""Closing a season."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.leagues.admin.page import (
    press,
    season_url,
    show,
)
from games.leagues.models import Season
from games.leagues.services import seasons
from games.leagues.services.standings import name_all, standings_of
from games.models import Game, Status


def close(request: HttpRequest, season: Season) -> HttpResponse:
    def close_it() -> HttpResponse:
        seasons.close_season(season)
        return redirect(season_url(season))

    live = Game.objects.filter(group__membership__league=season.league, status=Status.PLAYING)
    buttons = {"close": (close_it, "The season is closed, and its winners are being announced.")}
    return press(request, buttons) or show(
        request,
        season,
        "close",
        "overview",
        leaders=name_all(season, standings_of(season)[:5]),
        live=live.count(),
    )
