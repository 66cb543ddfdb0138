"""The addresses of a league's pages, for those who must not import the pages."""

from django.conf import settings
from django.urls import reverse

from games.access.links import site_url
from games.leagues.models import Season


def standings_link(season: Season) -> str | None:
    """Where a player can see the standings, if anywhere."""
    if not (settings.PUBLIC_URL and season.league.is_public):
        return None
    return site_url() + standings_path(season)


def standings_path(season: Season) -> str:
    return reverse("league_standings", args=[season.league.token, season.pk])
