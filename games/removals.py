"""Losing a seat by someone else's act. An opponent must gain nothing by it."""

from django.utils.translation import gettext as _

from games import lobby
from games.models import Player, Seat, Vacancy
from games.refused import Refused
from games.substitutes import give_up_seat
from games.table import Table


def kick(table: Table, seat: Seat, *, by: Player | None, playing: bool) -> None:
    """For the host or a group admin. `playing` is whether they may have played in this game."""
    if table.is_playing and seat.player.is_computer:
        raise Refused(_("A computer player stays until the game ends."))
    if seat.vacancy == Vacancy.LEFT or (playing and seat.is_given_up):
        raise Refused(_("That seat is already on offer."))
    if playing and not seat.misses_running:
        raise Refused(
            _("Whoever may be playing can remove only someone who missed their last deadline.")
        )
    give_up_seat(table, seat, Vacancy.KICKED, by=by, impartial=not playing)


def throw_out(table: Table, seat: Seat, *, impartial: bool) -> None:
    """They were removed from the group: `impartial` if by someone known not to have played."""
    if not table.is_playing:
        lobby.leave(table, seat)
    elif seat.vacancy == Vacancy.LEFT:
        pass
    elif impartial:
        give_up_seat(table, seat, Vacancy.KICKED, impartial=True)
    elif not seat.thrown_out:
        seat.thrown_out = True
        seat.save(update_fields=["thrown_out"])
        table.announce()


def let_back_in(table: Table, seat: Seat) -> None:
    if seat.thrown_out:
        seat.thrown_out = False
        seat.save(update_fields=["thrown_out"])
        table.touch()
