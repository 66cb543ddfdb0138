"""The command menus and the menu button. Telegram rations changes, so only what differs is set."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import timedelta
from functools import partial

from django.conf import settings
from django.utils import translation
from telegram import (
    Bot,
    BotCommand,
    BotCommandScope,
    BotCommandScopeAllPrivateChats,
    MenuButton,
    MenuButtonDefault,
    MenuButtonWebApp,
    WebAppInfo,
)
from telegram.error import RetryAfter, TelegramError

from telegram_bot.client.errors import Failure, failure_in
from telegram_bot.handlers.registry import Where
from telegram_bot.handlers.sections import menu_for
from telegram_bot.screens.languages import spoken
from telegram_bot.screens.miniapp.address import TABLE_PATH, table_address
from telegram_bot.screens.miniapp.buttons import table_label

logger = logging.getLogger(__name__)

_LONGEST_PAUSE = 300


async def publish_menus(bot: Bot) -> None:
    """Waits for as long as Telegram asks, so run it beside the bot's other work."""
    await _patiently("the menu button", partial(_set_menu_button, bot))
    scopes = {Where.GROUP: None, Where.PRIVATE: BotCommandScopeAllPrivateChats()}
    # Telegram takes only two letters, so both Chinese scripts share a menu.
    for letters in dict.fromkeys(language[:2] for language, _name in settings.LANGUAGES):
        language = spoken(letters)
        code = None if language == settings.LANGUAGE_CODE else letters
        for where, scope in scopes.items():
            with translation.override(language):
                commands = tuple(BotCommand(name, about.strip()) for name, about in menu_for(where))
            await _patiently("a command menu", partial(_set_commands, bot, commands, scope, code))


def seconds_asked(error: RetryAfter) -> float:
    asked = error.retry_after
    return asked.total_seconds() if isinstance(asked, timedelta) else asked


async def _set_menu_button(bot: Bot) -> None:
    """It opens the table while there is one. A button of the operator's own is left alone."""
    present, address = await bot.get_chat_menu_button(), table_address()
    # Telegram keeps one button for all languages.
    with translation.override(settings.LANGUAGE_CODE):
        label = table_label()
    wanted: MenuButton = MenuButtonDefault()
    if address:
        wanted = MenuButtonWebApp(label, WebAppInfo(address))
    if isinstance(present, MenuButtonWebApp):
        is_ours = present.text == label and present.web_app.url.endswith(TABLE_PATH)
        needs_setting = is_ours and present != wanted
    else:
        needs_setting = address is not None
    if needs_setting:
        await bot.set_chat_menu_button(menu_button=wanted)


async def _set_commands(
    bot: Bot, commands: tuple[BotCommand, ...], scope: BotCommandScope | None, code: str | None
) -> None:
    if await bot.get_my_commands(scope, code) != commands:
        await bot.set_my_commands(commands, scope, code)


async def _patiently(what: str, publish: Callable[[], Awaitable[None]]) -> None:
    pause = 1.0
    while True:
        try:
            return await publish()
        except RetryAfter as error:
            wait = seconds_asked(error)
        except TelegramError as error:
            if failure_in(error) is not Failure.TEMPORARY:
                logger.warning("Telegram refuses %s: %r", what, error)
                return
            wait, pause = pause, min(2 * pause, _LONGEST_PAUSE)
        logger.info("Will publish %s in %d s", what, wait)
        await asyncio.sleep(wait)
