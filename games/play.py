"""Making moves. Players, computers and timeouts all come through here."""

from django.utils import timezone

from games import cancelling, clock, substitutes
from games.endings import conclude
from games.models import Seat, Status
from games.rules.board import SECRET_PHASES, Phase
from games.rules.moves import Move, PlayCard, SeatMove, TimeOut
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
            table.stop_clock(now := timezone.now())
            clock.start(table, now)


def _has_timed_out(table: Table, step: int) -> bool:
    """Before now: a vote that half the table missed can be resumed, and missed again."""
    return table.game.moves.filter(step=step, move__kind="timeout").exists()


def _apply(table: Table, move: Move, missing: list[Seat] | None = None) -> None:
    before = table.board
    if not table.record(move):
        return
    now, after = timezone.now(), table.board
    for seat in missing or ():
        again = seat.misses_running > 0 and _has_timed_out(table, before.step)
        substitutes.mark_missing(table, seat, again=again)
    if after.phase is Phase.OVER:
        conclude(table, Status.FINISHED)
    elif (after.step, after.deserted) != (before.step, before.deserted):
        table.stop_clock(now)
        table.announce()
        if after.results != before.results:
            cancelling.let_votes_lapse(table)
    elif after != before:
        table.touch()
