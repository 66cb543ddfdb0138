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
    give_up_seat(table, seat, Vacancy.KICKED, by=by)


def throw_out(table: Table, seat: Seat, *, by: Player | None) -> None:
    """They were removed from the group. With no `by`, it could have been anyone's doing."""
    if not table.is_playing:
        lobby.leave(table, seat)
    elif seat.vacancy == Vacancy.LEFT:
        pass
    elif by and not table.has_sat(by):
        give_up_seat(table, seat, Vacancy.KICKED, by=by)
    elif not seat.thrown_out:
        seat.thrown_out = True
        seat.save(update_fields=["thrown_out"])
        table.announce()


def let_back_in(table: Table, seat: Seat) -> None:
    if seat.thrown_out:
        seat.thrown_out = False
        seat.save(update_fields=["thrown_out"])
        table.touch()


def is_welcome_in_private(table: Table, seat: Seat) -> bool:
    """Whoever left, or was removed by an admin with no stake in the game, returns in the group."""
    if seat.vacancy != Vacancy.KICKED:
        return seat.vacancy != Vacancy.LEFT
    return seat.removal_asked_by_id in (None, *(stint.player_id for stint in table.stints))
