"""The whole game as a picture, once it has ended."""

import asyncio
from dataclasses import dataclass

from django.utils import translation
from telegram import Bot, Message

from games.models import Status
from games.models.loaded_game import LoadedGame
from telegram_bot.outbox.calls import ApiCall
from telegram_bot.outbox.chats import place_of
from telegram_bot.outbox.messages.game.base import AboutGame
from telegram_bot.screens.languages import group_language
from telegram_bot.screens.markup import name_markup


class FinalPicture(AboutGame, frozen=True):
    tag = "picture"

    def prepare(self, chat_id: int) -> "SendPicture":
        loaded, _told = self.read()
        assert loaded.game.group is not None
        chat_id, topic = place_of(loaded.game)
        return SendPicture(chat_id, topic, loaded, group_language(loaded.game.group))


@dataclass(frozen=True)
class SendPicture(ApiCall[Message]):
    topic: int
    loaded: LoadedGame
    language: str

    async def make(self, bot: Bot) -> Message:
        png, caption = await asyncio.to_thread(self._draw)
        return await bot.send_photo(
            self.chat_id,
            png,
            caption or None,
            parse_mode="HTML",
            message_thread_id=self.topic or None,
            disable_notification=True,
        )

    def _draw(self) -> tuple[bytes, str]:
        # Pillow and its fonts are loaded only once a game has ended.
        from games.drawing.picture.grid_picture import grid_picture, undrawn_names

        with translation.override(self.language):
            view, stints = self.loaded.view(), self.loaded.stints
            abandoned = self.loaded.game.status == Status.ABANDONED
            undrawn = undrawn_names(view, stints)
            names = (f"{number}. {name_markup(name)}" for number, name in undrawn)
            return grid_picture(view, stints, abandoned=abandoned), "\n".join(names)
