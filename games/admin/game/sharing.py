"""The public address of a replay, or of one moment in it."""

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import urlencode

from games.access.sight import administered_groups
from games.admin.parts.history_admin import HistoryAdmin
from games.models import Game
from games.models.loaded_game import LoadedGame
from games.replay.links import make_link, public_link


def decides_on_link(request: HttpRequest, game: Game) -> bool:
    """Of a game that they see. A group's games are for its admins to publish."""
    return game.group_id is None or administered_groups(request).filter(pk=game.group_id).exists()


def share_page(pages: HistoryAdmin, request: HttpRequest, loaded: LoadedGame) -> HttpResponse:
    game = loaded.game
    if game.is_live or not loaded.is_dealt:
        raise Http404
    why_not = _why_not(request, game)
    if request.method == "POST":
        if why_not:
            raise PermissionDenied
        _publish(pages, request, game)
        return redirect(request.get_full_path())
    moment = urlencode({key: request.GET[key] for key in ("view", "step") if key in request.GET})
    link, query = public_link(game), moment and f"?{moment}"
    return pages.page(
        request,
        "admin/games/share.html",
        game,
        address=link and link + query,
        moment=query,
        why_not=why_not,
    )


def _why_not(request: HttpRequest, game: Game) -> str:
    if not settings.PUBLIC_URL:
        return "This site has no public address. Whoever runs it sets one with PUBLIC_URL."
    if game.group and not game.group.shares_replays:
        return "Its group has turned links to replays off. An admin there can use /settings."
    if not decides_on_link(request, game):
        return "This game has no public link. An admin of its group can make one."
    return ""


@transaction.atomic
def _publish(pages: HistoryAdmin, request: HttpRequest, game: Game) -> None:
    loaded = LoadedGame.lock(game.pk)
    if loaded and not loaded.game.replay_token:
        make_link(loaded)
        pages.log_change(request, game, "Public link made")
