"""Letting computer players move. They think with no lock held."""

import logging
from random import Random, SystemRandom

from django.db import transaction
from django.utils import timezone

from games.models import Game
from games.models.loaded_game import LoadedGame
from games.rules.moves import SeatMove
from games.services import play
from games.services.sweeps.deadlines import RETRY_FAILED_GAME

logger = logging.getLogger(__name__)

BATCH = 10

chance: Random = SystemRandom()


def play_due() -> bool:
    """Returns whether there may be more to do."""
    due = Game.objects.filter(computers_move_at__lte=timezone.now()).order_by("computers_move_at")
    loaded_games = LoadedGame.read_all(due[:BATCH])
    for loaded in loaded_games:
        try:
            _make(loaded, _choose(loaded))
        except Exception:
            logger.exception("The computers in game %s could not move", loaded.game.pk)
            retry_at = timezone.now() + RETRY_FAILED_GAME
            Game.objects.filter(pk=loaded.game.pk).postpone("computers_move_at", retry_at)
    return bool(loaded_games)


def _choose(loaded: LoadedGame) -> list[SeatMove]:
    # NumPy is loaded only on sites where computers play.
    from games.inference.computer import choose_move

    views = (loaded.view(seat) for seat in loaded.seats if seat.player.is_computer)
    return [choose_move(view, chance) for view in views if view.me and view.me.awaited]


@transaction.atomic
def _make(seen: LoadedGame, moves: list[SeatMove]) -> None:
    loaded = LoadedGame.lock(seen.game.pk)
    assert loaded is not None
    if loaded.game.computers_move_at == seen.game.computers_move_at:
        loaded.game.computers_move_at = None
        for move in moves:
            play.make_move(loaded, move)
        loaded.save()
