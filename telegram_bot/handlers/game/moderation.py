"""More time, a pause, or an end."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.models import Player
from games.refused import Refused
from games.services import cancelling, moderation
from telegram_bot.handlers.game.looking import show_again
from telegram_bot.handlers.registry import Where, command, on_press
from telegram_bot.handlers.requests import Command, Press


def _player_or_admin(command: Command) -> Player | None:
    player = command.player_if_known
    if not command.loaded.seat_of(player) and not command.is_admin:
        raise Refused(_("Only the players or a group admin can do that."))
    return player


@command("extend", gettext_lazy("Give this step one more turn"), menu=Where.GROUP, order=10)
def extend_by_command(command: Command) -> None:
    moderation.extend(command.loaded, by=_player_or_admin(command))
    show_again(command)


@on_press("extend")
def extend(press: Press) -> str:
    _require_this_step(press)
    moderation.extend(press.loaded, by=press.seat.player)
    return _("The deadline was extended.")


@command("pause", gettext_lazy("Stop the clock"), menu=Where.GROUP, order=11)
def pause(command: Command) -> None:
    moderation.pause(command.loaded, by=_player_or_admin(command))


@command("resume", gettext_lazy("Start the clock again"), menu=Where.GROUP, order=12)
def resume_by_command(command: Command) -> None:
    moderation.resume(command.loaded, by=_player_or_admin(command))


@on_press("resume")
def resume(press: Press) -> str:
    moderation.resume(press.loaded, by=press.seat.player)
    return _("The game goes on.")


@command("cancel", gettext_lazy("Close the lobby, or vote to cancel the game"), order=14)
def cancel_by_command(command: Command) -> None:
    loaded, player = command.loaded, command.player_if_known
    playing = loaded.is_playing and command.is_playing_at(loaded)
    # Looking admins up takes a call, so only those who need to be one are checked.
    as_admin = not (playing or loaded.is_host(player)) and command.is_admin
    if playing and player is None:
        raise Refused(_("I cannot tell whether you are playing. Send /cancel as yourself."))
    cancelling.ask_to_cancel(loaded, by=player, as_admin=as_admin)
    show_again(command)


@on_press("cancel", most=3)
def cancel(press: Press) -> str:
    _require_this_step(press)
    seat = cancelling.seat_that_votes(press.loaded, press.player) or press.seat
    if not press.yes:
        cancelling.keep_playing(press.loaded, seat)
        return _("You want to play on.")
    cancelling.ask_to_cancel(press.loaded, by=seat.player, as_admin=False)
    return _("You voted to cancel the game.")


def _require_this_step(press: Press) -> None:
    if press.step != press.loaded.step or not press.loaded.is_playing:
        raise Refused(_("That step is over."))
