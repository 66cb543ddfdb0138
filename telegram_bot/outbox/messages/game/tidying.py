"""Shrinking finished steps, and pinning the signpost: the one whose button brings the present step.

The signpost is the lobby's message. If that is lost, or the game moves, the next to shrink is.
"""

from dataclasses import dataclass

from django.utils import translation
from msgspec import field
from telegram import Bot
from telegram.error import BadRequest

from games.facts.gathering import game_facts
from games.models import StepLink
from games.models.loaded_game import LoadedGame
from telegram_bot.client.errors import Failure
from telegram_bot.models import ChatState, Priority, ToldSoFar
from telegram_bot.outbox.calls import ApiCall, EditScreen
from telegram_bot.outbox.chats import place_of
from telegram_bot.outbox.messages.game.base import AboutGame, read_game
from telegram_bot.outbox.queuing import Outgoing, queue
from telegram_bot.screens.game.results import results_screen, superseded_screen
from telegram_bot.screens.languages import group_language


class Tidy(Outgoing, frozen=True):
    """A message that a newer one has replaced shrinks to its results. With none, it goes."""

    tag = "tidy"
    message_id: int = field(name="message")
    # One that an earlier release queued has no steps, and only loses its buttons.
    game_id: int = field(name="game", default=0)
    # From its own step up to, but not including, that of the next message.
    steps: tuple[int, int] | None = None
    topic: int = 0

    def subject(self) -> str:
        return f"{self.game_id}:{self.message_id}"

    def prepare(self, chat_id: int) -> ApiCall[object]:
        if self.steps is None:
            return RemoveButtons(chat_id, self.message_id)
        loaded, told = read_game(self.game_id)
        steps = range(*self.steps)
        is_signpost = (
            steps.stop > 0
            and _needs_signpost(loaded, told)
            and self.topic == place_of(loaded.game)[1]
        )
        assert loaded.game.group is not None
        with translation.override(group_language(loaded.game.group)):
            screen = (
                results_screen(loaded.view(), game_facts(loaded), steps, is_signpost=is_signpost)
                if loaded.is_dealt
                else None
            )
            if screen is None:
                forget_link(self.game_id, self.message_id)
                return Delete(chat_id, self.message_id, superseded_screen())
        if is_signpost:
            return MakeSignpost(chat_id, self.message_id, screen, self.game_id)
        return Shrink(chat_id, self.message_id, screen, self.game_id)


def forget_link(game_id: int, message_id: int) -> None:
    """The message is gone, so the replay will link to its nearest neighbour."""
    StepLink.objects.filter(game=game_id, message_id=message_id).delete()


def _needs_signpost(loaded: LoadedGame, told: ToldSoFar) -> bool:
    is_long = loaded.is_playing and loaded.is_unhurried
    return is_long and told.signpost_id is None


@dataclass(frozen=True)
class RemoveButtons(ApiCall[object]):
    message_id: int

    async def make(self, bot: Bot) -> object:
        return await bot.edit_message_reply_markup(self.chat_id, self.message_id)


@dataclass(frozen=True)
class Delete(EditScreen):
    """After 48 hours Telegram allows only an edit."""

    async def make(self, bot: Bot) -> object:
        try:
            return await bot.delete_message(self.chat_id, self.message_id)
        except BadRequest as error:
            if "can't be deleted" not in error.message.lower():
                raise
        return await super().make(bot)


@dataclass(frozen=True)
class Shrink(EditScreen):
    game_id: int

    def failed(self, failure: Failure) -> None:
        if failure in (Failure.MESSAGE_GONE, Failure.TOPIC_GONE):
            forget_link(self.game_id, self.message_id)


class MakeSignpost(Shrink):
    def succeeded(self, result: object) -> None:
        _note(self.game_id, self.chat_id, signpost_id=self.message_id)
        queue([Pin(self.game_id).to(self.chat_id, Priority.SPARE)])


class Pin(AboutGame, frozen=True):
    """Pins the game's signpost, or takes the pin off once the game is over."""

    tag = "pin"

    def prepare(self, chat_id: int) -> "PinMessage | None":
        loaded, told = self.read()
        if not is_pin_out_of_date(loaded, told):
            return None
        if not loaded.is_playing:
            _record_pin(chat_id, told, None)
        elif told.signpost_id and ChatState.objects.filter(pk=chat_id, may_pin=True).exists():
            return PinMessage(chat_id, told.signpost_id, told)
        return None


def is_pin_out_of_date(loaded: LoadedGame, told: ToldSoFar) -> bool:
    return told.pinned_id != (told.signpost_id if loaded.is_playing else None)


@dataclass(frozen=True)
class PinMessage(ApiCall[bool]):
    message_id: int
    told: ToldSoFar

    async def make(self, bot: Bot) -> bool:
        return await bot.pin_chat_message(self.chat_id, self.message_id, disable_notification=True)

    def succeeded(self, result: bool) -> None:
        _record_pin(self.chat_id, self.told, self.message_id)

    def failed(self, failure: Failure) -> None:
        if failure in (Failure.MESSAGE_GONE, Failure.TOPIC_GONE):
            _note(self.told.pk, self.chat_id, signpost_id=None)
        else:
            ChatState.objects.filter(pk=self.chat_id).update(may_pin=False)


def _record_pin(chat_id: int, told: ToldSoFar, message_id: int | None) -> None:
    _note(told.pk, chat_id, pinned_id=message_id)
    if told.pinned_id:
        queue([Unpin(told.pinned_id).to(chat_id, Priority.SPARE)])


def _note(game_id: int, chat_id: int, **message_ids: int | None) -> None:
    """Unless the chat has become a supergroup meanwhile, where its message ids mean nothing."""
    ToldSoFar.objects.filter(pk=game_id, game__group__chat_id=chat_id).update(**message_ids)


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
