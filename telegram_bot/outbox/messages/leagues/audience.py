from django.conf import settings
from django.utils import translation

from games.models import Player
from telegram_bot.outbox.chats import find_group
from telegram_bot.screens.languages import group_language, player_language


def in_language_of(chat_id: int) -> translation.override:
    if chat_id > 0 and (player := Player.objects.filter(telegram_id=chat_id).first()):
        return translation.override(player_language(player))
    if chat_id < 0 and (group := find_group(chat_id)):
        return translation.override(group_language(group))
    return translation.override(settings.LANGUAGE_CODE)
