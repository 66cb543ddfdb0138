from django.urls import path

from games.leagues.pages import public

_SEASON = "<slug:token>/<int:season_id>/"

urlpatterns = [
    path("<slug:token>/", public.latest, name="league"),
    path(_SEASON, public.standings, name="league_standings"),
    path(_SEASON + "standings.<slug:kind>", public.download, name="league_download"),
    path(_SEASON + "games/", public.games, name="league_games"),
    path(_SEASON + "players/<int:player_id>/", public.player, name="league_player"),
    path(_SEASON + "rounds/<int:number>/", public.round_page, name="league_round"),
]
