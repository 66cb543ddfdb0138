"""Greeting a group that has added the bot."""

from django.utils import translation

from telegram_bot.models import Delivery
from telegram_bot.outbox import chats
from telegram_bot.outbox.calls import SendScreen
from telegram_bot.outbox.queuing import OncePerChat
from telegram_bot.screens.guides import welcome_screen
from telegram_bot.screens.languages import group_language


class Greeting(OncePerChat, frozen=True):
    tag = "greeting"

    def prepare(self, chat_id: int) -> SendScreen | None:
        is_upgrade = Delivery.objects.filter(chat_id=chat_id, kind=UpgradeMark.tag).exists()
        if is_upgrade or chats.live_games(chat_id).exists():
            return None
        group = chats.find_group(chat_id)
        with translation.override(group_language(group) if group else "en"):
            return SendScreen(chat_id, welcome_screen(private=False))


class UpgradeMark(OncePerChat, frozen=True):
    """Says nothing. While it waits, the new supergroup is known not to need a greeting."""

    tag = "upgraded"

    def prepare(self, chat_id: int) -> None:
        return None
