import logging

from django.conf import settings
from django.utils import translation
from telegram import Bot, BotCommandScopeAllPrivateChats
from telegram.error import TelegramError

from telegram_bot.receiving.registry import Where, menu_for

logger = logging.getLogger(__name__)


async def publish_menus(bot: Bot) -> None:
    scopes = {Where.GROUP: None, Where.PRIVATE: BotCommandScopeAllPrivateChats()}
    for language, _name in settings.LANGUAGES:
        code = None if language == settings.LANGUAGE_CODE else language[:2]
        for where, scope in scopes.items():
            with translation.override(language):
                commands = menu_for(where)
            try:
                await bot.set_my_commands(commands, scope, code)
            except TelegramError as error:
                logger.warning("Could not publish a command menu: %r", error)
