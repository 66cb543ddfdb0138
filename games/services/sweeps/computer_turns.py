"""Letting computer players move. They think with no lock held."""

import logging
from contextlib import suppress
from datetime import datetime
from random import Random, SystemRandom

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.models import Game
from games.models.loaded_game import LoadedGame
from games.models.prepared.looks import finds_any
from games.refused import Refused
from games.rules.ahead.plots import PlotAhead
from games.rules.board import Claim
from games.rules.moves import SeatMove
from games.services import lessons, play
from games.services.actions import claims
from games.services.actions.checks import Seen
from games.services.sweeps.deadlines import RETRY_FAILED_GAME
from games.services.sweeps.refused_weights import require_weights

logger = logging.getLogger(__name__)

BATCH = 10

chance: Random = SystemRandom()

# By seat: what it decides about its plot cards with its vote, which saves the group a message each.
_Ahead = dict[int, list[PlotAhead]]


def _due(now: datetime) -> QuerySet[Game]:
    return Game.objects.filter(computers_move_at__lte=now).order_by("computers_move_at")


def play_due() -> bool:
    """Returns whether there may be more to do."""
    if not finds_any(_due, now := timezone.now()):
        return False
    loaded_games = LoadedGame.read_all(_due(now)[:BATCH])
    for loaded in loaded_games:
        try:
            require_weights(loaded)
            _make(loaded, *_choose(loaded))
        except Exception:
            logger.exception("The computers in game %s could not move", loaded.game.pk)
            retry_at = timezone.now() + RETRY_FAILED_GAME
            Game.objects.filter(pk=loaded.game.pk).postpone("computers_move_at", retry_at)
    return bool(loaded_games)


def _choose(loaded: LoadedGame) -> tuple[list[SeatMove], _Ahead, list[Claim]]:
    # NumPy is loaded only on sites where computers play.
    from games.inference.computer import announcements, choose_ahead, choose_claim, choose_move

    level = loaded.setup.level
    views = [loaded.view(seat) for seat in loaded.seats if seat.player.is_computer]
    awaited = [each for each in views if each.me.awaited]
    moves = [choose_move(each, chance, level) for each in awaited]
    ahead = {each.me.seat: choose_ahead(each, chance, level) for each in awaited}
    # Words are saved with the move, so they are said once, and in the next step's own message.
    afterwards = map(loaded.view_after, moves)
    words = [claim for each in afterwards if (claim := choose_claim(each, chance, level))]
    # Another's move, or a card that was decided ahead, may have shown one of the rest something.
    others = (each for each in views if not each.me.awaited)
    words += [claim for each in others for claim in announcements(each, chance, level)]
    return moves, ahead, words


@transaction.atomic
def _make(seen: LoadedGame, moves: list[SeatMove], ahead: _Ahead, words: list[Claim]) -> None:
    loaded = LoadedGame.lock(seen.game.pk)
    assert loaded is not None
    if loaded.game.computers_move_at == seen.game.computers_move_at:
        loaded.game.computers_move_at = None
        for seat, edits in ahead.items():
            for edit in edits:
                loaded.decide_ahead(seat, edit)
        for move in moves:
            play.make_move(loaded, lessons.taking_learner_along(loaded, move))
        for claim in words:
            _say(loaded, claim)
        loaded.save()


def _say(loaded: LoadedGame, claim: Claim) -> None:
    player, now = loaded.seats[claim.seat].player, Seen.now(loaded)
    # Whoever had the seat before may have used up its claims. The move stands all the same.
    with suppress(Refused):
        if claim.check is None:
            claims.claim_role(loaded, player, now, claim.role)
        else:
            claims.announce(loaded, player, now, claim.check, claim.side, claim.role)
