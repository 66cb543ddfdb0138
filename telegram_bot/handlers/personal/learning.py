"""/learn, and the buttons of a lesson."""

from django.utils.translation import gettext_lazy

from games.services.actions import learning
from games.services.actions.checks import unknown_button
from telegram_bot.handlers import throttle
from telegram_bot.handlers.dispatch import require_allowed
from telegram_bot.handlers.registry import Where, command, on_press, on_start_link
from telegram_bot.handlers.requests import Command, Press, Request
from telegram_bot.outbox.chats import is_allowed
from telegram_bot.screens.guides import lesson_pointer_screen


@command("learn", gettext_lazy("Learn to play in five minutes"), menu=Where.PRIVATE)
def learn(command: Command) -> None:
    if command.is_private:
        _start(command)
    # Once a minute for the whole group: the last answer is then still near.
    elif throttle.allows(command.chat.id, command.chat.id, "learn", 1):
        command.reply(lesson_pointer_screen())


@on_start_link("learn")
def learn_by_link(command: Command, _value: str) -> None:
    _start(command)


@on_press("learn", most=2)
def learn_by_button(press: Press) -> str:
    if not press.is_private:
        raise unknown_button()
    _start(press)
    return ""


@on_press("read_on", move=True)
def read_on(press: Press) -> str:
    learning.read_on(press.loaded, press.seated_player, press.seen)
    return ""


def is_offered_lesson(command: Command) -> bool:
    """In private, where the chat's id is the person's."""
    chat_id = command.chat.id
    return command.is_private and is_allowed(chat_id) and learning.is_newcomer(chat_id)


def _start(request: Request) -> None:
    require_allowed(request)
    learning.start_lesson(request.group, request.player)
