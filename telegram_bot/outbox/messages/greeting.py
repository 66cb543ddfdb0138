"""Greeting a group that has added the bot."""

from django.utils import translation

from telegram_bot.models import Delivery
from telegram_bot.outbox import chats
from telegram_bot.outbox.queuing import Call, message_kind, sending
from telegram_bot.screens.guides import welcome_screen
from telegram_bot.screens.languages import group_language


@message_kind("greeting")
def greeting(delivery: Delivery) -> Call | None:
    chat_id = delivery.chat_id
    is_upgrade = Delivery.objects.filter(chat_id=chat_id, kind="upgraded").exists()
    if is_upgrade or chats.live_games(chat_id).exists():
        return None
    group = chats.find_group(chat_id)
    with translation.override(group_language(group) if group else "en"):
        return Call(sending(chat_id, welcome_screen(private=False)))


@message_kind("upgraded")
def upgraded(_delivery: Delivery) -> None:
    """Says nothing. While it waits, the new supergroup is known not to need a greeting."""
