"""Receiving by webhook: storing what Telegram posts, and knowing whether it gets through."""

import asyncio
import hmac
import logging
from datetime import datetime, timedelta

from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from telegram import WebhookInfo
from telegram.error import BadRequest

from games.models import Heartbeat
from games.services.sweeps import deadlines
from telegram_bot.database_thread import DATABASE_TROUBLE
from telegram_bot.models import SeenUpdate
from telegram_bot.receiving.batch import ALLOWED_UPDATES
from telegram_bot.receiving.held_presses import PRESS_LIFETIME
from telegram_bot.receiving.receiver import FULL_BATCH, Receiver

logger = logging.getLogger(__name__)

FLOWING_WITHIN = timedelta(seconds=2)


def address() -> str:
    return settings.PUBLIC_URL + reverse("telegram_webhook")


def secret() -> str:
    """Made from the token, so every machine has it and nobody has to set it."""
    return hmac.new(settings.TELEGRAM_BOT_TOKEN.encode(), b"webhook", "sha256").hexdigest()


class Webhook:
    def __init__(self, receiver: Receiver) -> None:
        self._receiver = receiver
        self._waiting: list[tuple[object, asyncio.Future[bool]]] = []
        self._storing: asyncio.Task[None] | None = None
        self._is_registered = False

    async def take(self, update: object) -> bool:
        """Returns whether it is committed. Updates that arrive together share a commit."""
        stored: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((update, stored))
        if self._storing is None or self._storing.done():
            self._storing = asyncio.create_task(self._store_waiting())
        return await asyncio.shield(stored)

    async def _store_waiting(self) -> None:
        while batch := self._waiting[:FULL_BATCH]:
            del self._waiting[:FULL_BATCH]
            updates = [update for update, _stored in batch]
            # A stale connection or a deadlock is over at once; Telegram's own retry is slow.
            is_stored = await self._store(updates) or await self._store(updates)
            for _update, stored in batch:
                stored.set_result(is_stored)

    async def _store(self, updates: list[object]) -> bool:
        try:
            await self._receiver.receive(updates)
        except DATABASE_TROUBLE as error:
            logger.warning("Could not store updates: %r", error)
        except Exception:
            logger.exception("Could not store updates")
        else:
            return True
        return False

    async def watch(self) -> None:
        """Keep the webhook set, and move the clocks on only while presses are getting through."""
        bot, url = self._receiver.bot, address()
        if not self._is_registered:
            try:
                await bot.set_webhook(url, allowed_updates=ALLOWED_UPDATES, secret_token=secret())
            except BadRequest as error:
                logger.error("Telegram refuses the webhook %s: %s. Check PUBLIC_URL.", url, error)
                await asyncio.sleep(30)
                return
        asked_at = timezone.now()
        info = await bot.get_webhook_info()
        self._is_registered = info.url == url
        if self._is_registered:
            await self._receiver.database.urgent(_note_if_heard, info, asked_at)
        failed_at = info.last_error_date
        if info.pending_update_count and failed_at and asked_at - failed_at < FLOWING_WITHIN:
            logger.warning("Telegram cannot deliver to %s: %s", url, info.last_error_message)


def _note_if_heard(info: WebhookInfo, asked_at: datetime) -> None:
    lately = (asked_at - FLOWING_WITHIN, timezone.now() + Heartbeat.CLOCKS_AGREE_WITHIN)
    # On a busy site a few updates are always on their way. After a failed delivery, a press may
    # be waiting for its retry until Telegram drops it.
    is_flowing = (
        0 < info.pending_update_count < FULL_BATCH
        and not (info.last_error_date and asked_at - info.last_error_date < PRESS_LIFETIME)
        and SeenUpdate.objects.filter(at__range=lately).exists()
    )
    if is_flowing or not info.pending_update_count:
        deadlines.note_listening(asked_at)
