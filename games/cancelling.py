"""Who may end a game early. It shows every role, so nobody at the table does it alone."""

from django.utils.translation import gettext as _

from games.models import Player, Seat, Vacancy
from games.moderation import cancel
from games.refused import Refused
from games.rules.setup import EVIL_SEATS
from games.table import Table


def votes_needed(table: Table) -> int:
    """More than either side has, so that no side can walk away from a loss.

    Only those who chose to leave lower it. Whoever was kicked or went missing still counts, even
    once a computer has their seat, or removing opponents would be a way to cancel.
    """
    size = len(table.seats)
    last_people = {seat.position: seat for seat in table.stints if not seat.player.is_computer}
    staying = sum(seat.vacancy != Vacancy.LEFT for seat in last_people.values())
    return min(size - EVIL_SEATS[size] + 1, staying)


def in_favour(table: Table) -> list[Seat]:
    return [seat for seat in table.seats if seat.wants_cancel and seat.vacancy != Vacancy.LEFT]


def ask_to_cancel(table: Table, *, by: Player | None, as_admin: bool) -> None:
    """`as_admin` is for a group admin who has not played in this game."""
    seat = table.seat_of(by)
    if not table.is_playing:
        if not as_admin and not table.is_host(by):
            raise Refused(_("Only the host or a group admin can close the lobby."))
        cancel(table, by=by)
    elif as_admin or (seat and not votes_needed(table)):
        cancel(table, by=by)
    elif seat is None:
        raise Refused(_("Only the players, or a group admin who is not playing, can cancel."))
    elif seat.vacancy == Vacancy.LEFT:
        raise Refused(_("You have left this game. To vote, first press “I'm back”."))
    else:
        table.touch() if in_favour(table) else table.announce()
        seat.wants_cancel = True
        seat.save(update_fields=["wants_cancel"])
        cancel_if_agreed(table, by=by)


def keep_playing(table: Table, seat: Seat) -> None:
    """Take back a vote to cancel."""
    if seat.wants_cancel:
        seat.wants_cancel = False
        seat.save(update_fields=["wants_cancel"])
        table.touch()


def cancel_if_agreed(table: Table, *, by: Player | None) -> None:
    """A game that everyone has left waits for them, unless it holds up someone's erasure."""
    votes = len(in_favour(table))
    is_wanted = votes or any(seat.player.wants_forgetting for seat in table.stints)
    if is_wanted and votes >= votes_needed(table):
        cancel(table, by=by)
