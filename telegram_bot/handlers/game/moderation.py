"""More time, a pause, or an end."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.services.actions import moderating
from telegram_bot.handlers.game.looking import show_again
from telegram_bot.handlers.registry import Where, command, on_press
from telegram_bot.handlers.requests import Command, Press


@command("extend", gettext_lazy("Give this step one more turn"), menu=Where.GROUP, order=10)
def extend_by_command(command: Command) -> None:
    moderating.extend(command.loaded, command)
    show_again(command)


@on_press("extend")
def extend(press: Press) -> str:
    moderating.extend_from_seat(press.loaded, press.seated_player, press.seen)
    return _("The deadline was extended.")


@command("pause", gettext_lazy("Stop the clock"), menu=Where.GROUP, order=11)
def pause(command: Command) -> None:
    moderating.pause(command.loaded, command)


@command("resume", gettext_lazy("Start the clock again"), menu=Where.GROUP, order=12)
def resume_by_command(command: Command) -> None:
    moderating.resume(command.loaded, command)


@on_press("resume")
def resume(press: Press) -> str:
    moderating.resume_from_seat(press.loaded, press.seated_player, press.seen)
    return _("The game goes on.")


@command("cancel", gettext_lazy("Close the lobby, or vote to cancel the game"), order=14)
def cancel_by_command(command: Command) -> None:
    moderating.cancel(command.loaded, command)
    show_again(command)


@on_press("cancel", most=3)
def cancel(press: Press) -> str:
    moderating.vote_on_cancelling(press.loaded, press.player, press.seen, in_favour=press.yes)
    return _("You voted to cancel the game.") if press.yes else _("You want to play on.")
