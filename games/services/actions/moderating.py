"""More time, a pause, or an end: from a group admin or a player, or from a seat's own buttons."""

from django.utils.translation import gettext as _

from games.models import Player
from games.models.loaded_game import LoadedGame
from games.refused import Refused
from games.services import cancelling, moderation
from games.services.actions.checks import Asker, Seen, require_live, require_seat, require_step


def extend(loaded: LoadedGame, asker: Asker) -> None:
    moderation.extend(loaded, by=_player_or_admin(loaded, asker))


def extend_from_seat(loaded: LoadedGame, player: Player | None, seen: Seen) -> None:
    require_step(loaded, seen)
    moderation.extend(loaded, by=require_seat(loaded, player).player)


def pause(loaded: LoadedGame, asker: Asker) -> None:
    moderation.pause(loaded, by=_player_or_admin(loaded, asker))


def resume(loaded: LoadedGame, asker: Asker) -> None:
    moderation.resume(loaded, by=_player_or_admin(loaded, asker))


def resume_from_seat(loaded: LoadedGame, player: Player | None, seen: Seen) -> None:
    require_live(loaded, seen)
    moderation.resume(loaded, by=require_seat(loaded, player).player)


def cancel(loaded: LoadedGame, asker: Asker) -> None:
    """Close the lobby, vote to cancel the game or, for an admin who has not played, cancel it."""
    player = asker.player_if_known
    if loaded.seat_of(player):
        require_seat(loaded, player)
    playing = loaded.is_playing and asker.is_playing_at(loaded)
    as_admin = not (playing or loaded.is_host(player)) and asker.is_admin
    if playing and player is None:
        raise Refused(_("I cannot tell whether you are playing. Send /cancel as yourself."))
    cancelling.ask_to_cancel(loaded, by=player, as_admin=as_admin)


def vote_on_cancelling(loaded: LoadedGame, player: Player, seen: Seen, *, in_favour: bool) -> None:
    """A vote can be taken back by a button of any step."""
    (require_step if in_favour else require_live)(loaded, seen)
    seat = cancelling.seat_that_votes(loaded, player) or require_seat(loaded, player)
    if in_favour:
        cancelling.ask_to_cancel(loaded, by=seat.player, as_admin=False)
    else:
        cancelling.keep_playing(loaded, seat)


def _player_or_admin(loaded: LoadedGame, asker: Asker) -> Player | None:
    player = asker.player_if_known
    if loaded.seat_of(player):
        require_seat(loaded, player)
    elif not asker.is_admin:
        raise Refused(_("Only the players or a group admin can do that."))
    return player
