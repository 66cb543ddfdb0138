"""Replies, which are the only messages that wait as finished words."""

from datetime import timedelta

from telegram_bot.models import Priority
from telegram_bot.outbox.calls import EditScreen, SendScreen
from telegram_bot.outbox.chats import anyone_sleeps_in
from telegram_bot.outbox.queuing import REPLY_LIFETIME, Outgoing, queue
from telegram_bot.screens.markup import Screen


class Say(Outgoing, frozen=True):
    """It is stored, so it must hold no secret."""

    tag = "say"
    screen: Screen
    topic: int = 0
    # The message to edit, instead of sending a new one.
    replacing: int | None = None

    def subject(self) -> int | None:
        return self.replacing

    def prepare(self, chat_id: int) -> SendScreen | EditScreen:
        if self.replacing:
            return EditScreen(chat_id, self.replacing, self.screen)
        return SendScreen(chat_id, self.screen, topic=self.topic, silent=anyone_sleeps_in(chat_id))


def say(
    chat_id: int,
    screen: Screen,
    *,
    topic: int = 0,
    replacing: int | None = None,
    lifetime: timedelta | None = REPLY_LIFETIME,
) -> None:
    queue([Say(screen, topic, replacing).to(chat_id, Priority.REPLY, lifetime=lifetime)])
