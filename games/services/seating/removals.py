"""Losing a seat by someone else's act. An opponent must gain nothing by it."""

from django.utils.translation import gettext as _

from games.models import Player, Seat, Vacancy
from games.models.loaded_game import LoadedGame
from games.refused import Refused
from games.services.seating import lobby
from games.services.seating.substitutes import give_up_seat


def kick(loaded: LoadedGame, seat: Seat, *, by: Player | None, playing: bool) -> None:
    """For the host or a group admin. `playing` is whether they may have played in this game."""
    if loaded.is_playing and seat.player.is_computer:
        raise Refused(_("A computer player stays until the game ends."))
    if seat.vacancy == Vacancy.LEFT or (playing and seat.is_given_up):
        raise Refused(_("That seat is already on offer."))
    if playing and not seat.misses_running:
        raise Refused(
            _("Whoever may be playing can remove only someone who missed their last deadline.")
        )
    give_up_seat(loaded, seat, Vacancy.KICKED, by=by, impartial=not playing)


def throw_out(loaded: LoadedGame, seat: Seat, *, impartial: bool) -> None:
    """They were removed from the group: `impartial` if by someone known not to have played."""
    if not loaded.is_playing:
        lobby.leave(loaded, seat)
    elif seat.vacancy == Vacancy.LEFT:
        pass
    elif impartial:
        give_up_seat(loaded, seat, Vacancy.KICKED, impartial=True)
    elif not seat.thrown_out:
        seat.thrown_out = True
        seat.save(update_fields=["thrown_out"])
        loaded.announce()


def let_back_in(loaded: LoadedGame, seat: Seat) -> None:
    if seat.thrown_out:
        seat.thrown_out = False
        seat.save(update_fields=["thrown_out"])
        loaded.touch()
