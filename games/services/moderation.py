"""Extending, pausing and cancelling: from the chat (`by`) or from the site's admin (`staff`)."""

from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import NoticeKind, Player, Status
from games.models.loaded_game import LoadedGame
from games.refused import Refused
from games.rules.moves import Ruling
from games.services import clock
from games.services.endings import conclude

EXTENSIONS_EACH = 3
PAUSES_EACH = 2


def extend(loaded: LoadedGame, *, by: Player | None = None, staff: str = "") -> None:
    """Give the step one more turn."""
    _require_game(loaded)
    if loaded.game.deadline is None:
        raise Refused(_("The clock is not running, so there is nothing to extend."))
    if not staff:
        extensions = loaded.game.notices.filter(kind=NoticeKind.EXTENDED, staff="")
        if extensions.filter(step=loaded.step).exists():
            raise Refused(_("This step has already been extended."))
        if extensions.filter(player=by).count() >= EXTENSIONS_EACH:
            raise Refused(_("You have used your three extensions in this game."))
    loaded.game.deadline = clock.deadline_from(
        loaded, loaded.game.deadline, clock.step_length(loaded)
    )
    loaded.note(NoticeKind.EXTENDED, by=by, staff=staff)


def pause(loaded: LoadedGame, *, by: Player | None = None, staff: str = "") -> None:
    """Stop the clock. Moves still count, and any player can resume."""
    _require_game(loaded)
    if loaded.is_paused:
        raise Refused(_("The game is already paused."))
    if loaded.setup.is_lesson:
        raise Refused(_("A lesson has no clock, so it needs no pause."))
    pauses = loaded.game.notices.filter(kind=NoticeKind.PAUSED, player=by, staff="")
    if not staff and pauses.count() >= PAUSES_EACH:
        raise Refused(_("You have used your two pauses in this game."))
    loaded.game.paused = True
    clock.hold(loaded, timezone.now(), generously=True)
    loaded.note(NoticeKind.PAUSED, by=by, staff=staff)


def resume(loaded: LoadedGame, *, by: Player | None = None, staff: str = "") -> None:
    _require_game(loaded)
    if not loaded.is_paused:
        raise Refused(_("The game is not paused."))
    if all(seat.vacancy for seat in loaded.people):
        raise Refused(_("Nobody is at the table. A player must take their seat back first."))
    loaded.game.paused = False
    loaded.rule(Ruling.RESUMED)
    clock.hold(loaded, timezone.now())
    loaded.note(NoticeKind.RESUMED, by=by, staff=staff)


def cancel(loaded: LoadedGame, *, by: Player | None = None, staff: str = "") -> None:
    """End it at once. The caller has checked that they may."""
    if not loaded.game.is_live:
        raise Refused(_("This game is over."))
    loaded.note(NoticeKind.CANCELLED, by=by, staff=staff)
    conclude(loaded, Status.CANCELLED if loaded.is_dealt else Status.CLOSED)


def _require_game(loaded: LoadedGame) -> None:
    if not loaded.is_playing:
        live = loaded.game.is_live
        raise Refused(_("The game has not started yet.") if live else _("This game is over."))
