"""Losing a seat by someone else's act. An opponent must gain nothing by it."""

from django.utils.translation import gettext as _

from games.models import Kick, Player, Seat, Vacancy
from games.models.loaded_game import LoadedGame
from games.refused import Refused
from games.services.seating import lobby
from games.services.seating.substitutes import give_up_seat
from games.wording.names import readable


def kick(
    loaded: LoadedGame,
    seat: Seat,
    *,
    by: Player | None,
    impartial: bool,
    reason: str = "",
    staff: str = "",
) -> None:
    """For the host or a group admin. It holds if `impartial`: by an admin who is no opponent."""
    if loaded.is_playing:
        _require_removable(seat, impartial=impartial)
    if not seat.player.is_computer:
        Kick.objects.create(
            game=loaded.game,
            player=seat.player,
            step=loaded.step,
            by=by,
            staff=staff,
            reason=as_reason(reason),
            holds=impartial,
        )
    if impartial and loaded.is_playing:
        seat.is_barred, seat.wants_cancel = True, False
        seat.save(update_fields=["is_barred", "wants_cancel"])
    if seat.vacancy != Vacancy.LEFT:
        give_up_seat(loaded, seat, Vacancy.KICKED, by=by, impartial=impartial)


def _require_removable(seat: Seat, *, impartial: bool) -> None:
    if seat.player.is_computer:
        raise Refused(_("A computer player stays until the game ends."))
    if seat.is_barred or (seat.is_given_up and not impartial):
        raise Refused(_("That seat is already on offer."))
    if not impartial and not seat.misses_running:
        raise Refused(
            _("Whoever may be playing can remove only someone who missed their last deadline.")
        )


def as_reason(typed: str) -> str:
    reason = readable(typed)
    if len(reason) > Kick.LONGEST_REASON:
        text = _("That is too long. Say it in %(most)d characters at most.")
        raise Refused(text % {"most": Kick.LONGEST_REASON})
    return reason


def pardon(loaded: LoadedGame, player: Player) -> bool:
    """Lets them sit in this game again. Returns whether a kick kept them out."""
    if seat := loaded.seat_of(player):
        seat.is_barred = False
        seat.save(update_fields=["is_barred"])
    return bool(loaded.game.kicks.filter(player=player, holds=True).update(holds=False))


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
