"""Asking Telegram whether someone who is not playing is in a game's group."""

import asyncio
import time

from telegram import Bot
from telegram.error import RetryAfter, TelegramError

from telegram_bot.miniapp import limits
from telegram_bot.miniapp.limits import Allowance
from telegram_bot.outbox.lookups.members import is_in_chat

TRUSTED_SECONDS = 45.0
# Someone who has just joined the group should not have long to wait.
_DOUBTED_SECONDS = 10.0
_PAUSE_SECONDS = 60


class Members:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        # By chat and user: when it was asked, and the answer, which may be on its way.
        self._answers: dict[tuple[int, int], tuple[float, asyncio.Task[bool]]] = {}
        self._each = Allowance(limits.LOOKUPS_EACH)
        # Apart, so that strangers cannot push out those who are watching.
        self._in_all = {
            False: Allowance(limits.FIRST_LOOKUPS),
            True: Allowance(limits.LATER_LOOKUPS),
        }
        self._paused_until = 0.0

    async def includes(self, chat_id: int, user_id: int, *, is_watching: bool = False) -> bool:
        """False also if Telegram cannot say, or has been asked too much."""
        now, key = time.monotonic(), (chat_id, user_id)
        if key not in self._answers or not _stands(*self._answers[key], now):
            if self.is_swamped(is_watching=is_watching) or not self._each.take(user_id):
                return False
            self._in_all[is_watching].take()
            self._answers = {k: each for k, each in self._answers.items() if _stands(*each, now)}
            self._answers[key] = now, asyncio.create_task(self._ask(chat_id, user_id))
        return await asyncio.shield(self._answers[key][1])

    def is_swamped(self, *, is_watching: bool = False) -> bool:
        """Nobody can be asked about just now, so whoever is turned away should try again."""
        return time.monotonic() < self._paused_until or not self._in_all[is_watching].has_one()

    async def _ask(self, chat_id: int, user_id: int) -> bool:
        try:
            # A web process may not have called Telegram yet.
            await self._bot.request.initialize()
            return is_in_chat(await self._bot.get_chat_member(chat_id, user_id, read_timeout=5))
        except RetryAfter:
            self._paused_until = time.monotonic() + _PAUSE_SECONDS
        except TelegramError:
            pass
        return False


def _stands(asked_at: float, answer: asyncio.Task[bool], now: float) -> bool:
    if not answer.done():
        return True
    is_member = not (answer.cancelled() or answer.exception()) and answer.result()
    return now - asked_at < (TRUSTED_SECONDS if is_member else _DOUBTED_SECONDS)
