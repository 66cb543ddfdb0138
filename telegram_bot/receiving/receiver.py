import asyncio
import logging
import time
from collections.abc import Callable
from typing import Any

from django.db import IntegrityError
from telegram import Bot
from telegram.error import BadRequest, NetworkError, RetryAfter, TelegramError

from telegram_bot import metrics
from telegram_bot.client.transport import get_raw_updates
from telegram_bot.database_thread import DatabaseThread
from telegram_bot.handlers.requests import Answer
from telegram_bot.receiving.batch import ALLOWED_UPDATES, store_updates
from telegram_bot.receiving.held_presses import HeldPress, HeldPresses, abandoned
from telegram_bot.screens.markup import POPUP_LENGTH, telegram_length

logger = logging.getLogger(__name__)

# Short, because a dead connection looks like a quiet one until its reply is overdue.
POLL_SECONDS = 2
OVERDUE_SECONDS = 1
FULL_BATCH = 100
ANSWER_TRIES = 4
OTHERS_ANSWER_SECONDS = 0.5


class Receiver:
    """Takes updates from Telegram, and confirms or answers none before its commit."""

    def __init__(self, bot: Bot, database: DatabaseThread, stored: Callable[[], None]):
        self.bot, self.database, self.stored = bot, database, stored
        # Every press made so far has been heard, or will be within a moment.
        self.is_caught_up = False
        self._offset: int | None = None
        self._answering: set[asyncio.Task[None]] = set()
        self._held = HeldPresses(bot, database)

    async def poll(self, wait: int = POLL_SECONDS) -> bool:
        """One call to getUpdates. Returns whether it brought anything."""
        try:
            updates = await self._fetch(wait if self.is_caught_up else 0)
            if len(updates) >= FULL_BATCH:
                self.is_caught_up = False
            if updates:
                await self.receive(updates)
        except BaseException:
            self.is_caught_up = False
            raise
        self.is_caught_up = len(updates) < FULL_BATCH
        # With nothing left to confirm the offset is dropped, since ids can start again lower.
        ids = [update.get("update_id") for update in updates if isinstance(update, dict)]
        self._offset = max((pk + 1 for pk in ids if isinstance(pk, int)), default=None)
        return bool(updates)

    def stand_by(self) -> None:
        """Another process is receiving."""
        self.is_caught_up, self._offset = False, None

    async def receive(self, updates: list[Any]) -> None:
        received_at, timed = time.monotonic(), metrics.timed_presses(updates)
        for query_id, answer in await self._store(updates):
            self._begin_answer(query_id, answer, received_at if query_id in timed else None)
        self.stored()

    async def take_up_abandoned(self) -> None:
        for held in await self.database.background(abandoned):
            if held.waiting_id not in self._held.waiting_ids:
                self._begin_answer(held.press.query_id, held, None)

    async def finish(self) -> None:
        await asyncio.gather(*self._answering)

    async def _fetch(self, wait: int) -> list[Any]:
        def lose_touch() -> None:
            self.is_caught_up = False

        overdue = asyncio.get_running_loop().call_later(wait + OVERDUE_SECONDS, lose_touch)
        try:
            return await get_raw_updates(
                self.bot, wait=wait, offset=self._offset, allowed_updates=ALLOWED_UPDATES
            )
        finally:
            overdue.cancel()

    async def _store(self, updates: list[Any]) -> list[tuple[str, Answer | HeldPress]]:
        try:
            return await self.database.urgent(store_updates, updates, self._held.presses)
        except IntegrityError:
            # Another process has just stored some of them. Let its answers go first.
            await asyncio.sleep(OTHERS_ANSWER_SECONDS)
            return await self.database.urgent(store_updates, updates, self._held.presses)

    def _begin_answer(
        self, query_id: str, answer: Answer | HeldPress, timed_from: float | None
    ) -> None:
        task = asyncio.create_task(
            self._answer_when_run(query_id, self._held.add(answer), timed_from)
            if isinstance(answer, HeldPress)
            else self._answer(query_id, answer, timed_from)
        )
        self._answering.add(task)
        task.add_done_callback(self._answering.discard)

    async def _answer_when_run(
        self, query_id: str, running: asyncio.Task[Answer], timed_from: float | None
    ) -> None:
        answer = await running
        self.stored()
        await self._answer(query_id, answer, timed_from)

    async def _answer(self, query_id: str, answer: Answer, timed_from: float | None) -> None:
        text, url = answer.text, answer.url
        while telegram_length(text) > POPUP_LENGTH:
            text = text[:-2] + "…"
        for attempt in range(ANSWER_TRIES):
            try:
                # Telegram's apps follow the link only if there is no text.
                shown = None if url else text
                await self.bot.answer_callback_query(query_id, shown, answer.alert or None, url)
            except BadRequest:
                if not url:
                    # Too late to answer. The move stands all the same.
                    return
                url = None
            except (NetworkError, RetryAfter):
                await asyncio.sleep(0.2 * attempt)
            except TelegramError as error:
                logger.warning("Could not answer a press: %r", error)
                return
            else:
                if timed_from is not None:
                    metrics.PRESS_SECONDS.observe(time.monotonic() - timed_from)
                return
