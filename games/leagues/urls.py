from django.urls import path

from games.leagues import pages

_SEASON = "<slug:token>/<int:season_id>/"

urlpatterns = [
    path("<slug:token>/", pages.latest, name="league"),
    path(_SEASON, pages.standings, name="league_standings"),
    path(_SEASON + "standings.<slug:kind>", pages.download, name="league_download"),
    path(_SEASON + "games/", pages.games, name="league_games"),
    path(_SEASON + "players/<int:player_id>/", pages.player, name="league_player"),
    path(_SEASON + "rounds/<int:number>/", pages.round_page, name="league_round"),
]
