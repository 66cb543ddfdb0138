"""Who may end a game early. It shows every role, so no player does it alone."""

from django.utils.translation import gettext as _

from games.models import Player, Seat
from games.models.loaded_game import LoadedGame
from games.refused import Refused
from games.rules.deal import EVIL_SEATS
from games.services.moderation import cancel
from games.wording.buttons import quoted


def votes_needed(loaded: LoadedGame) -> int:
    """More than either side has, so that no side can walk away from a loss."""
    size = len(loaded.seats)
    return min(size - EVIL_SEATS[size] + 1, len(_voters(loaded)))


def in_favour(loaded: LoadedGame) -> list[Seat]:
    return [seat for seat in _voters(loaded) if seat.wants_cancel]


def seat_that_votes(loaded: LoadedGame, player: Player | None) -> Seat | None:
    return next((seat for seat in _voters(loaded) if seat.player == player), None)


def ask_to_cancel(loaded: LoadedGame, *, by: Player | None, as_admin: bool) -> None:
    """`as_admin` is for a group admin who has not played in this game."""
    if not loaded.is_playing:
        if not as_admin and not loaded.is_host(by):
            raise Refused(_("Only the host or a group admin can close the lobby."))
        cancel(loaded, by=by)
    elif as_admin or (loaded.has_sat(by) and _everyone_has_left(loaded)):
        cancel(loaded, by=by)
    elif seat := seat_that_votes(loaded, by):
        loaded.touch()
        seat.wants_cancel = True
        seat.save(update_fields=["wants_cancel"])
        cancel_if_agreed(loaded, by=by)
    elif loaded.seat_of(by):
        text = _("You have left this game. To vote, first press %(button)s.")
        raise Refused(text % {"button": quoted("I'm back", loaded.group_language)})
    else:
        raise Refused(_("Only the players, or a group admin who is not playing, can cancel."))


def keep_playing(loaded: LoadedGame, seat: Seat) -> None:
    """Take back a vote to cancel."""
    if seat.wants_cancel:
        seat.wants_cancel = False
        seat.save(update_fields=["wants_cancel"])
        loaded.touch()


def let_votes_lapse(loaded: LoadedGame) -> None:
    for seat in loaded.stints:
        keep_playing(loaded, seat)


def cancel_if_agreed(loaded: LoadedGame, *, by: Player | None) -> None:
    """A game that everyone has left waits for them, unless it holds up someone's erasure."""
    holds_up_erasure = any(seat.player.wants_forgetting for seat in loaded.stints)
    is_agreed = 0 < votes_needed(loaded) <= len(in_favour(loaded))
    if is_agreed or (holds_up_erasure and _everyone_has_left(loaded)):
        cancel(loaded, by=by)


def _voters(loaded: LoadedGame) -> list[Seat]:
    """The last person in each seat, unless they chose to leave or an impartial admin barred them.

    Whoever else was kicked or went missing still counts once a computer has their seat, or
    removing opponents would be a way to cancel.
    """
    last_people = {
        seat.position or 0: seat for seat in loaded.stints if not seat.player.is_computer
    }
    return [seat for _position, seat in sorted(last_people.items()) if not seat.is_left_for_good]


def _everyone_has_left(loaded: LoadedGame) -> bool:
    return all(seat.is_left_for_good for seat in loaded.people)
