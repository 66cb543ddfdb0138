"""Pinning the current step, and taking the buttons off the last one."""

from dataclasses import dataclass

from msgspec import field
from telegram import Bot

from telegram_bot.client.errors import Failure
from telegram_bot.models import ChatState, Priority, ToldSoFar
from telegram_bot.outbox.calls import ApiCall
from telegram_bot.outbox.chats import replace_lost_message
from telegram_bot.outbox.messages.game.base import AboutGame
from telegram_bot.outbox.queuing import Outgoing, queue


class Tidy(Outgoing, frozen=True):
    tag = "tidy"
    message_id: int = field(name="message")
    # Only a game's latest is worth a call. Earlier releases did not store the game.
    game_id: int | None = field(name="game", default=None)

    def subject(self) -> int | None:
        return self.game_id

    def prepare(self, chat_id: int) -> "RemoveButtons":
        return RemoveButtons(chat_id, self.message_id)


@dataclass(frozen=True)
class RemoveButtons(ApiCall[object]):
    message_id: int

    async def make(self, bot: Bot) -> object:
        return await bot.edit_message_reply_markup(self.chat_id, self.message_id)


class Pin(AboutGame, frozen=True):
    """Moves the pin to the game's newest message, or takes it off once the game is over."""

    tag = "pin"

    def prepare(self, chat_id: int) -> "PinMessage | None":
        loaded, told = self.read()
        wanted = told.message_id if loaded.is_playing else None
        may_pin = ChatState.objects.filter(pk=chat_id, may_pin=True)
        if wanted == told.pinned_id or not may_pin.exists():
            return None
        if wanted is None:
            _record_pin(chat_id, told, None)
            return None
        return PinMessage(chat_id, wanted, told)


@dataclass(frozen=True)
class PinMessage(ApiCall[bool]):
    message_id: int
    told: ToldSoFar

    async def make(self, bot: Bot) -> bool:
        return await bot.pin_chat_message(self.chat_id, self.message_id, disable_notification=True)

    def succeeded(self, result: bool) -> None:
        _record_pin(self.chat_id, self.told, self.message_id)

    def failed(self, failure: Failure) -> None:
        if failure is Failure.MESSAGE_GONE:
            replace_lost_message(self.told.pk)
        else:
            ChatState.objects.filter(pk=self.chat_id).update(may_pin=False)


def _record_pin(chat_id: int, told: ToldSoFar, message_id: int | None) -> None:
    ToldSoFar.objects.filter(pk=told.pk).update(pinned_id=message_id)
    if told.pinned_id:
        queue([Unpin(told.pinned_id).to(chat_id, Priority.SPARE)])


class Unpin(Outgoing, frozen=True):
    tag = "unpin"
    message_id: int = field(name="message")

    def prepare(self, chat_id: int) -> "UnpinMessage":
        return UnpinMessage(chat_id, self.message_id)


@dataclass(frozen=True)
class UnpinMessage(ApiCall[bool]):
    message_id: int

    async def make(self, bot: Bot) -> bool:
        return await bot.unpin_chat_message(self.chat_id, self.message_id)
