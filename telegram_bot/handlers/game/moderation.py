"""More time, a pause, or an end."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.facts.gathering import game_facts, step_facts
from games.services.actions import moderating
from games.services.actions.checks import unknown_button
from telegram_bot.handlers.game.looking import show_again
from telegram_bot.handlers.registry import Where, command, on_press
from telegram_bot.handlers.requests import Command, Press
from telegram_bot.screens.markup import Screen, paragraphs
from telegram_bot.screens.seat.games import cancel_screen
from telegram_bot.screens.seat.where import where_line


@command("extend", gettext_lazy("Give this step one more turn"), menu=Where.GROUP)
def extend_by_command(command: Command) -> None:
    moderating.extend(command.loaded, command)
    show_again(command)


@on_press("extend")
def extend(press: Press) -> str:
    moderating.extend_from_seat(press.loaded, press.seated_player, press.seen)
    return _("The deadline was extended.")


@command("pause", gettext_lazy("Stop the clock"), menu=Where.GROUP)
def pause(command: Command) -> None:
    moderating.pause(command.loaded, command)


@command("resume", gettext_lazy("Start the clock again"), menu=Where.GROUP)
def resume_by_command(command: Command) -> None:
    moderating.resume(command.loaded, command)


@on_press("resume")
def resume(press: Press) -> str:
    moderating.resume_from_seat(press.loaded, press.seated_player, press.seen)
    return _("The game goes on.")


@command("cancel", gettext_lazy("Close the lobby, or vote to cancel the game"), any_game=True)
def cancel_by_command(command: Command) -> None:
    loaded = command.loaded
    moderating.cancel(loaded, command)
    if command.is_private and not loaded.is_solo:
        command.reply(cancel_screen(step_facts(loaded)))
    else:
        show_again(command)


@on_press("cancel", most=3)
def cancel(press: Press) -> str:
    loaded = press.loaded
    moderating.vote_on_cancelling(loaded, press.player, press.seen, in_favour=press.yes)
    if press.yes and loaded.is_solo:
        return _("The game was cancelled.")
    return _("You voted to cancel the game.") if press.yes else _("You want to play on.")


@on_press("play_on", most=3)
def play_on(press: Press) -> str:
    """On the private answer to /cancel."""
    if not press.is_private:
        raise unknown_button()
    moderating.vote_on_cancelling(press.loaded, press.player, press.seen, in_favour=False)
    text = _("You want to play on.")
    press.replace_message(Screen(paragraphs([text, where_line(game_facts(press.loaded))])))
    return text
