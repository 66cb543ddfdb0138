from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from games.leagues.models import League
from games.leagues.services.standings import awaits_scoring


def redrawn_if_scored(
    request: HttpRequest, league: League, draw: Callable[[], HttpResponse]
) -> HttpResponse:
    """If a rescoring ends while a page is drawn, the page has old points and no word of that."""
    was_waiting = request.method == "GET" and awaits_scoring(league.pk).exists()
    response = draw()
    return draw() if was_waiting and not awaits_scoring(league.pk).exists() else response
