"""Making moves. Players, computers and timeouts all come through here."""

from django.utils import timezone

from games.models import Seat, Status
from games.models.loaded_game import LoadedGame
from games.rules.board import SECRET_PHASES, Board, Phase
from games.rules.moves import Move, PlayCard, SeatMove, TimeOut, WithdrawCard
from games.rules.variants.plots import PLOT_CARDS
from games.services import cancelling, clock, lessons
from games.services.endings import conclude
from games.services.seating import substitutes


def make_move(loaded: LoadedGame, move: SeatMove) -> None:
    # A secret move must leave no public trace, not even a seat no longer on offer.
    is_secret = loaded.board.phase in SECRET_PHASES or isinstance(move, PlayCard | WithdrawCard)
    _apply(loaded, move)
    if not is_secret and loaded.is_playing:
        substitutes.mark_present(loaded, loaded.seats[move.seat])


def close_step(loaded: LoadedGame) -> None:
    """The time to change a complete vote or quest is over."""
    before = loaded.board
    loaded.close_step()
    _follow_up(loaded, before)


def time_out(loaded: LoadedGame) -> None:
    seats = loaded.seats
    missing = [seats[position] for position in loaded.board.publicly_awaited]
    _apply(loaded, TimeOut(patient=loaded.setup.is_slow), missing)
    if loaded.is_playing:
        substitutes.wait_if_nobody_is_left(loaded)
        if loaded.board.overtime and not loaded.is_paused:
            loaded.stop_clock(now := timezone.now())
            clock.start(loaded, now)


def _has_timed_out(loaded: LoadedGame, step: int) -> bool:
    """Before now: a vote that half the players missed can be resumed, and missed again."""
    return loaded.game.moves.filter(step=step, move__kind="timeout").exists()


def _apply(loaded: LoadedGame, move: Move, missing: list[Seat] | None = None) -> None:
    before = loaded.board
    if not loaded.record(move):
        return
    for seat in missing or ():
        again = seat.misses_running > 0 and _has_timed_out(loaded, before.step)
        substitutes.mark_missing(loaded, seat, again=again)
    _follow_up(loaded, before)


def _follow_up(loaded: LoadedGame, before: Board) -> None:
    after = loaded.board
    if after.phase is Phase.OVER:
        conclude(loaded, Status.FINISHED)
    elif (after.step, after.deserted) != (before.step, before.deserted):
        loaded.stop_clock(timezone.now())
        loaded.announce()
        lessons.begin_step(loaded)
        clock.begin_step(loaded, timezone.now())
        if after.results != before.results:
            cancelling.let_votes_lapse(loaded)
        if after.step != before.step:
            for move in loaded.take_moves_ahead():
                make_move(loaded, move)
            _pass_over_absent_holder(loaded)
    elif after != before:
        loaded.touch()


def _pass_over_absent_holder(loaded: LoadedGame) -> None:
    """Or they would cost a whole turn for each plot card. It is told, but is no new miss."""
    ask = loaded.board.asked
    if ask is None or loaded.board.phase is not Phase.PLOT:
        return
    if loaded.seats[ask.seat].misses_running and PLOT_CARDS[ask.card].can_be_kept:
        _apply(loaded, TimeOut())
