"""The whole game as a picture, once it has ended."""

import asyncio

from django.utils import translation
from telegram import Bot, Message

from games.table import Table
from telegram_bot.chats import place_of
from telegram_bot.languages import group_language
from telegram_bot.models import Delivery
from telegram_bot.outbox import Call, message_kind
from telegram_bot.screens.markup import name_markup


@message_kind("picture")
def picture(delivery: Delivery) -> Call:
    table = Table.read(delivery.payload["game"])
    assert table is not None
    assert table.game.group is not None
    language = group_language(table.game.group)
    chat_id, topic = place_of(table.game)

    def draw() -> tuple[bytes, str]:
        # Pillow and its fonts are loaded only once a game has ended.
        from games.replay.picture import grid_picture, undrawn_names

        with translation.override(language):
            names = (f"{number}. {name_markup(name)}" for number, name in undrawn_names(table))
            return grid_picture(table), "\n".join(names)

    async def send(bot: Bot) -> Message:
        png, caption = await asyncio.to_thread(draw)
        return await bot.send_photo(
            chat_id,
            png,
            caption or None,
            parse_mode="HTML",
            message_thread_id=topic or None,
            disable_notification=True,
        )

    return Call(send)
