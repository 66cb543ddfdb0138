"""The calls a second that all bot processes have between them, kept in Redis."""

import asyncio
import logging
import secrets
import time
from collections.abc import Awaitable

from django.conf import settings
from redis import RedisError
from redis.asyncio import Redis

from telegram_bot.sending.budget import OverallBudget

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 1
RETRY_SECONDS = 5
# Drops the old reservation, then takes as many of the wanted places as are free. A place is
# scored by Redis's own clock, so the machines' clocks do not matter.
_TAKE = """
local name, held, wanted, limit, window = ARGV[1], ARGV[2], ARGV[3], ARGV[4], ARGV[5]
local clock = redis.call('TIME')
local now = clock[1] + clock[2] / 1e6
for place = 1, held do redis.call('ZREM', KEYS[1], name .. place) end
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now - window)
local taken = math.max(0, math.min(wanted, limit - redis.call('ZCARD', KEYS[1])))
for place = 1, taken do redis.call('ZADD', KEYS[1], now, name .. place) end
redis.call('EXPIRE', KEYS[1], 60)
return taken
"""
_NO_LIMIT = 2**31


class SharedBudget:
    """Reserve, then spend. With Redis away, each process keeps to an equal share."""

    def __init__(self) -> None:
        self.processes = 1
        self._own = OverallBudget()
        self._redis = Redis.from_url(settings.REDIS_URL) if settings.REDIS_URL else None
        self._key = f"avalon:calls:{settings.TELEGRAM_BOT_TOKEN.partition(':')[0]}"
        self._away_until = 0.0
        self._name, self._reserved = "", 0

    async def reserve(self, wanted: int) -> int:
        """How many calls may be made now."""
        self._name, self._reserved = secrets.token_hex(8), 0
        taken = await self._take(wanted, int(settings.TELEGRAM_CALLS_PER_SECOND))
        if taken is not None:
            self._reserved = taken
        # Its own count still holds a process back just after Redis has been wiped.
        own = self._own.available(self.processes if taken is None else 1)
        return max(0, min(own, wanted if taken is None else taken))

    async def spend(self, calls: int) -> None:
        """Count these from now, and give back the rest of the reservation."""
        self._own.spend(calls)
        if self._reserved:
            await self._take(calls, _NO_LIMIT)

    async def aclose(self) -> None:
        if self._redis:
            await self._redis.aclose()

    async def _take(self, wanted: int, limit: int) -> int | None:
        if self._redis is None or time.monotonic() < self._away_until:
            return None
        values = (self._name, self._reserved, wanted, limit, OverallBudget.WINDOW)
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                taken = self._redis.eval(_TAKE, 1, self._key, *map(str, values))
                assert isinstance(taken, Awaitable)
                return int(await taken)
        except (RedisError, OSError) as error:
            logger.warning("Redis is away (%r); this process keeps to its share of calls", error)
            self._away_until = time.monotonic() + RETRY_SECONDS
            return None
