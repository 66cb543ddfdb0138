"""Extending, pausing and cancelling: from the chat (`by`) or from the site's admin (`staff`)."""

from django.utils import timezone
from django.utils.translation import gettext as _

from games import clock
from games.endings import conclude
from games.models import NoticeKind, Player, Status
from games.refused import Refused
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


def _require_game(table: Table) -> None:
    if not table.is_playing:
        live = table.game.is_live
        raise Refused(_("The game has not started yet.") if live else _("This game is over."))
