"""The running bot: receiving, sending and keeping time, on one event loop."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.utils import timezone
from telegram.error import Conflict, InvalidToken, TelegramError

from games.models import Heartbeat
from games.services.sweeps import computer_turns, deadlines
from telegram_bot.client import identity
from telegram_bot.client.transport import make_bot
from telegram_bot.database_thread import DATABASE_TROUBLE, DatabaseThread
from telegram_bot.handlers import throttle
from telegram_bot.handlers.menu import publish_menus
from telegram_bot.outbox.planning.leagues import plan_leagues
from telegram_bot.outbox.sending.sender import Sender
from telegram_bot.pruning import prune
from telegram_bot.receiving.receiver import Receiver
from telegram_bot.receiving.waiting_commands import run_waiting_command
from telegram_bot.receiving.webhook import Webhook
from telegram_bot.running_bots import CHECK_IN_SECONDS, ThisBot
from telegram_bot.wall_clock import ClockWatch, keep_in_step

logger = logging.getLogger(__name__)

HANDOVER_SECONDS = 2


class Runtime:
    def __init__(self) -> None:
        self.bot = make_bot()
        self.database = DatabaseThread(first=ClockWatch().look)
        # Computer players think on a thread of their own, off the path that answers presses.
        self.thinking = DatabaseThread("computers")
        self.sender = Sender(self.bot, self.database)
        self.receiver = Receiver(self.bot, self.database, stored=self.sender.wake.set)
        self.webhook = Webhook(self.receiver) if settings.TELEGRAM_WEBHOOK else None
        self.this_bot = ThisBot()
        self.is_connected = False

    async def connect(self) -> None:
        """Waits for Telegram to be reachable, since a server may start before its network."""
        logged = ""
        while True:
            try:
                await self.bot.initialize()
            except InvalidToken:
                raise ImproperlyConfigured(
                    "Telegram rejected TELEGRAM_BOT_TOKEN. Copy it again from @BotFather."
                ) from None
            except TelegramError as error:
                if logged != (logged := str(error)):
                    logger.warning(
                        "Cannot reach %s (%s); retrying", settings.TELEGRAM_API_URL, error
                    )
                await asyncio.sleep(2)
            else:
                identity.learn(self.bot.bot)
                self.is_connected = True
                return

    async def run(self) -> None:
        await asyncio.gather(
            publish_menus(self.bot),
            repeat(self._check_in, CHECK_IN_SECONDS),
            repeat(self._receive, 0),
            repeat(self._send, 0.2, self.sender.wake),
            repeat(self.sender.renew_holds, 1),
            repeat(self.run_waiting_command, 1, self.sender.looked_up),
            repeat(self.receiver.take_up_abandoned, 1),
            repeat(self.keep_time, 0.5),
            repeat(self.move_computers, 0.5),
            repeat(lambda: self._on_duty(self.database, plan_leagues), 1),
            repeat(lambda: self._on_duty(self.thinking, prune), 300),
            self._forget_the_quiet(),
        )

    async def run_waiting_command(self) -> bool:
        if ran := await self.database.urgent(run_waiting_command):
            self.sender.wake.set()
        return ran

    async def keep_time(self) -> bool:
        if self.receiver.is_caught_up:
            await self.database.urgent(deadlines.note_listening, timezone.now())
        swept = await self.database.urgent(_unless_celery_does, deadlines.sweep)
        if swept:
            self.sender.wake.set()
        return swept

    async def move_computers(self) -> bool:
        return await self.thinking.urgent(_unless_celery_does, computer_turns.play_due)

    async def close(self) -> None:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(self.receiver.finish(), self.sender.finish()), 5)
        with contextlib.suppress(*DATABASE_TROUBLE):
            await self.database.urgent(self.this_bot.leave)
        await self.bot.shutdown()
        await self.database.close()
        await self.thinking.close()

    async def _check_in(self) -> None:
        await self.database.urgent(self.this_bot.check_in)
        if self.this_bot.is_on_duty:
            await self.database.urgent(keep_in_step)

    async def _send(self) -> bool:
        self.sender.budget.shared_by = self.this_bot.senders
        return self.this_bot.may_send and await self.sender.work()

    async def _on_duty(self, thread: DatabaseThread, job: Callable[[], object]) -> object:
        while not self.this_bot.is_on_duty:
            await asyncio.sleep(0.1)
        return await thread.background(job)

    async def _forget_the_quiet(self) -> None:
        await repeat(lambda: self.database.background(throttle.forget_the_quiet), 60)

    async def _receive(self) -> None:
        if not self.this_bot.is_on_duty:
            self.receiver.stand_by()
            await asyncio.sleep(0.1)
        elif self.webhook:
            await self.webhook.watch()
            await asyncio.sleep(0.5)
        else:
            await self._poll()

    async def _poll(self) -> None:
        try:
            await self.receiver.poll()
        except Conflict as conflict:
            # If a newer process of ours has taken over, the next check-in will say so.
            if self.this_bot.bots_running > 1 or "webhook" not in conflict.message.lower():
                await asyncio.sleep(HANDOVER_SECONDS)
            if not self.this_bot.is_on_duty:
                return
            if "webhook" in conflict.message.lower():
                # What was waiting for the webhook stays, and is polled next.
                await self.bot.delete_webhook()
            elif self.this_bot.bots_running > 1:
                logger.info("Another bot process was receiving too")
            else:
                logger.error("Another program is receiving this bot's updates. Stop it.")


class WebhookRuntime(Runtime):
    """For a web process: it stores and answers what Telegram posts, and leaves the rest."""

    async def run(self) -> None:
        await self._forget_the_quiet()


def _unless_celery_does(work: Callable[[], bool]) -> bool:
    return not Heartbeat.celery_is_working() and work()


async def repeat(
    work: Callable[[], Awaitable[object]], pause: float, wake: asyncio.Event | None = None
) -> None:
    """For ever, whatever fails. `work` returns a true value to be run again at once."""
    wake = wake or asyncio.Event()
    while True:
        wake.clear()
        try:
            if await work() or not pause:
                continue
        except (TelegramError, *DATABASE_TROUBLE) as error:
            logger.warning("Will try again after %r", error)
            await asyncio.sleep(1)
        except Exception:
            logger.exception("Will try again")
            await asyncio.sleep(1)
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(pause):
                await wake.wait()
