from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from games.replay.grid import build_grid
from games.table import Table


def replay_response(
    request: HttpRequest, table: Table, *, back_url: str | None = None
) -> HttpResponse:
    """The whole page. The caller has checked that the reader may see this game."""
    if table.game.is_live or not table.is_dealt:
        raise Http404
    return render(request, "replay/grid.html", {"grid": build_grid(table.view(), table.stints)})


def public_replay(request: HttpRequest, token: str) -> HttpResponse:
    from games.models import Game
    from games.replay.links import is_shared

    for table in Table.read_all(Game.objects.filter(replay_token=token)):
        if is_shared(table.game):
            return replay_response(request, table)
    raise Http404
