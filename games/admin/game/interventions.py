"""All that an admin can do to a game."""

from collections.abc import Callable
from typing import NamedTuple

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.admin.game.sharing import decides_on_link
from games.admin.parts.history_admin import HistoryAdmin
from games.admin.parts.labels import page_of
from games.models import Game
from games.models.loaded_game import LoadedGame
from games.refused import Refused
from games.replay.links import revoke_link
from games.services import moderation


class Intervention(NamedTuple):
    label: str
    done: str
    applies: Callable[[LoadedGame], object]
    # For what cannot be undone: shown on a page of its own first.
    warning: str = ""


INTERVENTIONS = {
    "pause": Intervention(
        "Pause", "The game is paused.", lambda loaded: loaded.is_playing and not loaded.is_paused
    ),
    "resume": Intervention("Resume", "The game goes on.", lambda loaded: loaded.is_paused),
    "extend": Intervention(
        "Extend by one turn", "This step has one more turn.", lambda loaded: loaded.game.deadline
    ),
    "cancel": Intervention(
        "Cancel game",
        "The game is cancelled.",
        lambda loaded: loaded.game.is_live,
        "It ends at once with no winner, and the group is told. This cannot be undone.",
    ),
    "revoke": Intervention(
        "Revoke public link",
        "The public link no longer works.",
        lambda loaded: loaded.game.replay_token,
        "The link in the group's chat stops working for good. You can make another.",
    ),
}
# Each writes a Notice, which is the audit trail.
_SERVICES = {
    "pause": moderation.pause,
    "resume": moderation.resume,
    "extend": moderation.extend,
    "cancel": moderation.cancel,
}


def may_intervene(request: HttpRequest, game: Game, verb: str) -> bool:
    return request.user.is_superuser or (verb == "revoke" and decides_on_link(request, game))


def intervene(pages: HistoryAdmin, request: HttpRequest, game: Game, verb: str) -> HttpResponse:
    if not may_intervene(request, game, verb):
        raise PermissionDenied
    if verb not in INTERVENTIONS:
        raise Http404
    intervention = INTERVENTIONS[verb]
    if request.method != "POST":
        return pages.page(request, "admin/games/confirm.html", game, intervention=intervention)
    try:
        with transaction.atomic():
            loaded = LoadedGame.lock(game.pk)
            assert loaded is not None
            if verb in _SERVICES:
                _SERVICES[verb](loaded, staff=request.user.get_username())
                loaded.save()
            elif loaded.game.replay_token:
                revoke_link(loaded)
                pages.log_change(request, game, "Public link revoked")
            else:
                raise Refused("This game has no public link.")
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, intervention.done)
    return redirect(page_of("game", game.pk))
