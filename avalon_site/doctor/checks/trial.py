"""Sending the samples to the operator's test chat, and noting what Telegram does with each."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from django.conf import settings
from telegram import Bot, Message, MessageEntity
from telegram.error import ChatMigrated, RetryAfter, TelegramError

from avalon_site.doctor.checks.storage import inspect_database
from avalon_site.doctor.findings import Finding, failure, ok, unchecked
from avalon_site.doctor.samples import draw_samples
from avalon_site.doctor.samples.sample import Sample
from telegram_bot.client import identity
from telegram_bot.client.errors import Failure, failure_in
from telegram_bot.client.transport import make_bot
from telegram_bot.handlers.menu import seconds_asked
from telegram_bot.outbox.calls import EditScreen, SendScreen
from telegram_bot.outbox.chats import live_games

Report = Callable[[Finding], None]

# In all, for the waits that Telegram asks for.
LONGEST_WAITING = 120
# Of the chat's allowance. The rest is for a running bot.
_SHARE = 0.8


def try_chat(chat_id: int, report: Report) -> None:
    if inspect_database().states and live_games(chat_id).exists():
        fix = "Choose a chat with no game, or wait until it ends."
        report(failure("A game is on there, and the samples would hold up its messages.", fix))
        return
    try:
        bot_id = asyncio.run(_introduce(chat_id))
        samples = draw_samples(mentioned=chat_id if chat_id > 0 else bot_id)
        if chat_id < 0:
            # A group takes no button that opens a Mini App.
            samples = [replace(each, screen=each.screen.without_app_buttons()) for each in samples]
        trial = _Trial(chat_id, report)
        seconds = len(samples) * trial.pause
        report(unchecked(f"Sending {len(samples)} samples, which takes about {seconds:.0f} s."))
        asyncio.run(trial.run(samples))
    except TelegramError as error:
        report(_stopped_by(error))


async def _introduce(chat_id: int) -> int:
    async with make_bot() as bot:
        await bot.get_chat(chat_id)
        identity.learn(bot.bot)
        return bot.id


def _stopped_by(error: TelegramError) -> Finding:
    if isinstance(error, ChatMigrated):
        return failure("That group has become a supergroup.", f"Use --chat {error.new_chat_id}.")
    if failure_in(error) is Failure.TEMPORARY:
        return failure(f"Stopped: {error.message}.", "Try again in a few minutes.")
    return failure(
        f"The bot cannot post there: {error.message}.",
        "Check the id. Send the bot /start in private, or add it to the group and let it post.",
    )


class _Trial:
    def __init__(self, chat_id: int, report: Report) -> None:
        self._chat_id, self._report = chat_id, report
        rate = min(settings.TELEGRAM_CHAT_CALLS_PER_SECOND, settings.TELEGRAM_CALLS_PER_SECOND)
        if chat_id < 0:
            rate = min(rate, settings.TELEGRAM_GROUP_CALLS_PER_MINUTE / 60)
        self.pause = 1 / (rate * _SHARE)
        self._waited = 0.0
        self._last: Message | None = None

    async def run(self, samples: list[Sample]) -> None:
        taken = 0
        async with make_bot() as bot:
            for sample in samples:
                if fault := await self._try(bot, sample):
                    self._report(fault)
                taken += not fault
                await asyncio.sleep(self.pause)
        text = f"Telegram took {taken} of {len(samples)} samples whole. See how they look."
        self._report(ok(text) if taken == len(samples) else unchecked(text))

    async def _try(self, bot: Bot, sample: Sample) -> Finding | None:
        fix = "Please report this, with these words."
        try:
            self._last = await self._patiently(bot, self._request(sample))
        except TelegramError as error:
            if failure_in(error) in (Failure.TEMPORARY, Failure.SHUT_OUT, Failure.TOPIC_GONE):
                raise
            if not sample.is_edit:
                self._last = None
            if sample.picture:
                fix = "Let the bot send photos in that chat. If it may, please report this."
            return failure(f"Telegram refused {sample.name}: {error.message}.", fix)
        if _links_in(self._last) < _links_meant(sample):
            fix = "Give PUBLIC_URL a host name under a public domain."
            return failure(f"Telegram did not take a link in {sample.name}.", fix)
        return None

    def _request(self, sample: Sample) -> Callable[[Bot], Awaitable[Any]]:
        if picture := sample.picture:
            return lambda bot: bot.send_photo(
                self._chat_id,
                picture,
                sample.screen.text,
                parse_mode="HTML",
                disable_notification=True,
            )
        if sample.is_edit and self._last:
            return EditScreen(self._chat_id, self._last.message_id, sample.screen).make
        return SendScreen(self._chat_id, sample.screen, secret=sample.secret, silent=True).make

    async def _patiently(self, bot: Bot, request: Callable[[Bot], Awaitable[Message]]) -> Message:
        while True:
            try:
                return await request(bot)
            except RetryAfter as error:
                self._waited += (wait := seconds_asked(error))
                if self._waited > LONGEST_WAITING:
                    raise
                await asyncio.sleep(wait)


def _links_meant(sample: Sample) -> int:
    buttons = [button for row in sample.screen.rows for button in row if button.url]
    return len(buttons) + sample.screen.text.count('<a href="http')


def _links_in(message: Message) -> int:
    rows = message.reply_markup.inline_keyboard if message.reply_markup else ()
    buttons = [button for row in rows for button in row if button.url or button.web_app]
    return len(buttons) + len(message.parse_entities([MessageEntity.TEXT_LINK]))
