"""Extending, pausing and cancelling: from the chat (`by`) or from the site's admin (`staff`)."""

from django.utils import timezone
from django.utils.translation import gettext as _

from games import clock
from games.endings import conclude
from games.models import NoticeKind, Player, Seat, Status
from games.refused import Refused
from games.rules.setup import EVIL_SEATS
from games.table import Table

EXTENSIONS_EACH = 3
PAUSES_EACH = 2


def extend(table: Table, *, by: Player | None = None, staff: str = "") -> None:
    """Give the step one more turn."""
    _require_game(table)
    if table.game.deadline is None:
        raise Refused(_("The clock is not running, so there is nothing to extend."))
    if not staff:
        extensions = table.game.notices.filter(kind=NoticeKind.EXTENDED, staff="")
        if extensions.filter(step=table.step).exists():
            raise Refused(_("This step has already been extended."))
        if extensions.filter(player=by).count() >= EXTENSIONS_EACH:
            raise Refused(_("You have used your three extensions in this game."))
    table.game.deadline = clock.deadline_from(table, table.game.deadline, clock.step_length(table))
    table.note(NoticeKind.EXTENDED, by=by, staff=staff)


def pause(table: Table, *, by: Player | None = None, staff: str = "") -> None:
    """Stop the clock. Moves still count, and any player can resume."""
    _require_game(table)
    if table.is_paused:
        raise Refused(_("The game is already paused."))
    pauses = table.game.notices.filter(kind=NoticeKind.PAUSED, player=by, staff="")
    if not staff and pauses.count() >= PAUSES_EACH:
        raise Refused(_("You have used your two pauses in this game."))
    table.game.paused = True
    clock.hold(table, timezone.now(), generously=True)
    table.note(NoticeKind.PAUSED, by=by, staff=staff)


def resume(table: Table, *, by: Player | None = None, staff: str = "") -> None:
    _require_game(table)
    if not table.is_paused:
        raise Refused(_("The game is not paused."))
    if all(seat.vacancy for seat in table.people):
        raise Refused(_("Nobody is at the table. A player must take their seat back first."))
    table.game.paused = False
    table.set_state(table.state.with_board(deserted=False))
    clock.hold(table, timezone.now())
    table.note(NoticeKind.RESUMED, by=by, staff=staff)


def cancel(table: Table, *, by: Player | None = None, staff: str = "") -> None:
    """End it at once. The caller has checked that they may."""
    if not table.game.is_live:
        raise Refused(_("This game is over."))
    table.note(NoticeKind.CANCELLED, by=by, staff=staff)
    conclude(table, Status.CANCELLED if table.is_dealt else Status.CLOSED)


def cancel_votes_needed(table: Table) -> int:
    """More than either side has, so that no side can walk away from a loss."""
    size = len(table.seats)
    return min(size - EVIL_SEATS[size] + 1, len(table.people))


def ask_to_cancel(table: Table, *, by: Player | None, as_admin: bool) -> None:
    """`as_admin` is for a group admin who has not played in this game."""
    seat = table.seat_of(by)
    if not table.is_playing:
        if not as_admin and not table.is_host(by):
            raise Refused(_("Only the host or a group admin can close the lobby."))
        cancel(table, by=by)
    elif as_admin:
        cancel(table, by=by)
    elif seat is None:
        raise Refused(_("Only the players, or a group admin who is not playing, can cancel."))
    else:
        is_first = not any(other.wants_cancel for other in table.seats)
        seat.wants_cancel = True
        seat.save(update_fields=["wants_cancel"])
        table.touch()
        if sum(other.wants_cancel for other in table.seats) >= cancel_votes_needed(table):
            cancel(table, by=by)
        elif is_first:
            table.announce()


def keep_playing(table: Table, seat: Seat) -> None:
    """Take back a vote to cancel."""
    if seat.wants_cancel:
        seat.wants_cancel = False
        seat.save(update_fields=["wants_cancel"])
        table.touch()


def _require_game(table: Table) -> None:
    if not table.is_playing:
        live = table.game.is_live
        raise Refused(_("The game has not started yet.") if live else _("This game is over."))
