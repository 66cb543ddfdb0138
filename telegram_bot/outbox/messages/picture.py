"""The whole game as a picture, once it has ended."""

import asyncio

from django.utils import translation
from telegram import Bot, Message

from games.models.loaded_game import LoadedGame
from telegram_bot.models import Delivery
from telegram_bot.outbox.chats import place_of
from telegram_bot.outbox.queuing import Call, message_kind
from telegram_bot.screens.languages import group_language
from telegram_bot.screens.markup import name_markup


@message_kind("picture")
def picture(delivery: Delivery) -> Call:
    loaded = LoadedGame.read(delivery.payload["game"])
    assert loaded is not None
    assert loaded.game.group is not None
    language = group_language(loaded.game.group)
    chat_id, topic = place_of(loaded.game)

    def draw() -> tuple[bytes, str]:
        # Pillow and its fonts are loaded only once a game has ended.
        from games.drawing.picture.grid_picture import grid_picture, undrawn_names

        with translation.override(language):
            names = (f"{number}. {name_markup(name)}" for number, name in undrawn_names(loaded))
            return grid_picture(loaded), "\n".join(names)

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
