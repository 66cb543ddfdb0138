"""Who may end a game early. It shows every role, so nobody at the table does it alone."""

from django.utils.translation import gettext as _

from games.models import Player, Seat, Vacancy
from games.moderation import cancel
from games.refused import Refused
from games.rules.setup import EVIL_SEATS
from games.table import Table


def votes_needed(table: Table) -> int:
    """More than either side has, so that no side can walk away from a loss."""
    size = len(table.seats)
    return min(size - EVIL_SEATS[size] + 1, len(_voters(table)))


def in_favour(table: Table) -> list[Seat]:
    return [seat for seat in _voters(table) if seat.wants_cancel]


def seat_that_votes(table: Table, player: Player | None) -> Seat | None:
    return next((seat for seat in _voters(table) if seat.player == player), None)


def ask_to_cancel(table: Table, *, by: Player | None, as_admin: bool) -> None:
    """`as_admin` is for a group admin who has not played in this game."""
    if not table.is_playing:
        if not as_admin and not table.is_host(by):
            raise Refused(_("Only the host or a group admin can close the lobby."))
        cancel(table, by=by)
    elif as_admin or (table.has_sat(by) and _everyone_has_left(table)):
        cancel(table, by=by)
    elif seat := seat_that_votes(table, by):
        table.touch() if in_favour(table) else table.announce()
        seat.wants_cancel = True
        seat.save(update_fields=["wants_cancel"])
        cancel_if_agreed(table, by=by)
    elif table.seat_of(by):
        raise Refused(_("You have left this game. To vote, first press “I'm back”."))
    else:
        raise Refused(_("Only the players, or a group admin who is not playing, can cancel."))


def keep_playing(table: Table, seat: Seat) -> None:
    """Take back a vote to cancel."""
    if seat.wants_cancel:
        seat.wants_cancel = False
        seat.save(update_fields=["wants_cancel"])
        table.touch()


def let_votes_lapse(table: Table) -> None:
    for seat in table.stints:
        keep_playing(table, seat)


def cancel_if_agreed(table: Table, *, by: Player | None) -> None:
    """A game that everyone has left waits for them, unless it holds up someone's erasure."""
    holds_up_erasure = any(seat.player.wants_forgetting for seat in table.stints)
    is_agreed = 0 < votes_needed(table) <= len(in_favour(table))
    if is_agreed or (holds_up_erasure and _everyone_has_left(table)):
        cancel(table, by=by)


def _voters(table: Table) -> list[Seat]:
    """The last person in each seat, unless they chose to leave.

    Whoever was kicked or went missing still counts once a computer has their seat, or removing
    opponents would be a way to cancel.
    """
    last_people = {seat.position or 0: seat for seat in table.stints if not seat.player.is_computer}
    return [seat for _position, seat in sorted(last_people.items()) if seat.vacancy != Vacancy.LEFT]


def _everyone_has_left(table: Table) -> bool:
    return all(seat.vacancy == Vacancy.LEFT for seat in table.people)
