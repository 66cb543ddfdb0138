"""Meeting the bot, one's own games, and what is stored."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.refused import Refused
from games.services.actions import learning
from telegram_bot.handlers.personal.learning import is_offered_lesson
from telegram_bot.handlers.registry import START_LINKS, Where, command
from telegram_bot.handlers.requests import Command
from telegram_bot.handlers.sections import sections_for
from telegram_bot.models import Priority
from telegram_bot.outbox.chats import find_group
from telegram_bot.outbox.messages.game.private import YourGames, send_roles
from telegram_bot.outbox.queuing import queue
from telegram_bot.screens.guides import all_set_screen, help_screen, privacy_screen, welcome_screen


@command("start", gettext_lazy("What this bot does"))
def start(command: Command) -> None:
    link, _dash, value = command.argument.partition("-")
    if not command.is_private:
        # Adding the bot by its link sends this as well, just after the bot's own greeting.
        if not command.argument:
            command.reply(welcome_screen(private=False))
    elif link in START_LINKS:
        START_LINKS[link](command, value)
    elif send_roles(command.player):
        # It may be the only command that a learner knows.
        if not command.argument and (chat := find_group(command.chat.id)):
            learning.tell_step_again(chat)
    elif command.argument == "role":
        command.reply(all_set_screen(with_lesson=is_offered_lesson(command)))
    else:
        command.reply(welcome_screen(private=True, with_lesson=is_offered_lesson(command)))


@command("help", gettext_lazy("List the commands"))
def list_commands(command: Command) -> None:
    sections = sections_for(Where.PRIVATE if command.is_private else Where.GROUP)
    with_lesson = is_offered_lesson(command)
    command.reply(help_screen(sections, private=command.is_private, with_lesson=with_lesson))


@command("games", gettext_lazy("Your games, and what each awaits"), where=Where.PRIVATE)
def games(command: Command) -> None:
    queue([YourGames().to(command.chat.id, Priority.REPLY)])


@command("notify", gettext_lazy("Turn “Your move” messages on or off"), where=Where.PRIVATE)
def notify(command: Command) -> None:
    player = command.player
    choices = {"": not player.notify, "on": True, "off": False}
    if command.argument.lower() not in choices:
        raise Refused(_("Send /notify on or /notify off."))
    player.notify = choices[command.argument.lower()]
    player.save(update_fields=["notify"])
    on = _("“Your move” messages are on. /notify turns them off.")
    off = _("“Your move” messages are off; reminders still come. /notify turns them on.")
    command.reply(on if player.notify else off)


@command("privacy", gettext_lazy("What is stored about you"))
def privacy(command: Command) -> None:
    command.reply(privacy_screen())
