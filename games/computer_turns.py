"""Letting computer players move. They think with no lock held."""

import logging
from random import Random, SystemRandom

from django.db import transaction
from django.utils import timezone

from games import play
from games.deadlines import RETRY_FAILED_GAME
from games.models import Game
from games.rules.moves import SeatMove
from games.table import Table

logger = logging.getLogger(__name__)

BATCH = 10

chance: Random = SystemRandom()


def play_due() -> bool:
    """Returns whether there may be more to do."""
    due = Game.objects.filter(computers_move_at__lte=timezone.now()).order_by("computers_move_at")
    tables = Table.read_all(due[:BATCH])
    for table in tables:
        try:
            _make(table, _choose(table))
        except Exception:
            logger.exception("The computers in game %s could not move", table.game.pk)
            unchanged = Game.objects.filter(pk=table.game.pk, computers_move_at__isnull=False)
            unchanged.update(computers_move_at=timezone.now() + RETRY_FAILED_GAME)
    return bool(tables)


def _choose(table: Table) -> list[SeatMove]:
    # NumPy is loaded only on sites where computers play.
    from games.computer import choose_move

    views = (table.view(seat) for seat in table.seats if seat.player.is_computer)
    return [choose_move(view, chance) for view in views if view.me and view.me.awaited]


@transaction.atomic
def _make(seen: Table, moves: list[SeatMove]) -> None:
    table = Table.lock(seen.game.pk)
    assert table is not None
    if table.game.computers_move_at == seen.game.computers_move_at:
        table.game.computers_move_at = None
        for move in moves:
            play.make_move(table, move)
        table.save()
