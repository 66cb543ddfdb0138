"""Making moves. Players, computers and timeouts all come through here."""

import msgspec
from django.utils import timezone

from games import clock, substitutes
from games.endings import conclude
from games.models import MoveEntry, Seat, Status
from games.rules.board import SECRET_PHASES, Phase
from games.rules.moves import Move, PlayCard, SeatMove, TimeOut
from games.rules.play import apply
from games.table import Table


def make_move(table: Table, move: SeatMove) -> None:
    # A secret move must leave no public trace, not even a seat no longer on offer.
    is_public = table.board.phase not in SECRET_PHASES and not isinstance(move, PlayCard)
    _apply(table, move)
    if is_public and table.is_playing:
        substitutes.mark_present(table, table.seats[move.seat])


def time_out(table: Table) -> None:
    seats = table.seats
    missing = [seats[position] for position in table.board.publicly_awaited]
    _apply(table, TimeOut(patient=table.setup.is_slow), missing)
    if table.is_playing:
        substitutes.wait_if_nobody_is_left(table)
        if table.board.overtime and not table.is_paused:
            clock.start(table, timezone.now())


def _apply(table: Table, move: Move, missing: list[Seat] | None = None) -> None:
    before, state = table.board, apply(table.state, move)
    if state == table.state:
        return
    now, after = timezone.now(), state.board
    table.set_state(state)
    table.unsaved_moves.append(
        MoveEntry(game_id=table.game.pk, step=before.step, move=msgspec.to_builtins(move), at=now)
    )
    for seat in missing or ():
        substitutes.mark_missing(table, seat)
    if after.phase is Phase.OVER:
        conclude(table, Status.FINISHED)
    elif (after.step, after.deserted) != (before.step, before.deserted):
        table.stop_clock(now)
        table.announce()
        if after.results != before.results:
            _forget_cancel_votes(table)
    elif after != before:
        table.touch()


def _forget_cancel_votes(table: Table) -> None:
    for seat in table.seats:
        if seat.wants_cancel:
            seat.wants_cancel = False
            seat.save(update_fields=["wants_cancel"])
