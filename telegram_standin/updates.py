"""Updates that wait for the bot, and long polling for them."""

import asyncio
import contextlib
import itertools
import random
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from telegram_standin.protocol.errors import Json, conflict

_PRESS_LIFETIME = 150
_LIFETIME = 24 * 60 * 60
_ONLY_ON_REQUEST = {"chat_member", "message_reaction", "message_reaction_count"}
_QUIET_WEEK = 7 * _LIFETIME
_REMEMBERED = 10_000


@dataclass(eq=False, slots=True)
class Pending:
    id: int
    body: Json
    queue: int
    expires: float
    repeat: bool = False
    delivered: bool = False


class UpdateQueue:
    def __init__(self, lock: threading.RLock, repeated_poll_seconds: float | None) -> None:
        self.lock = lock
        self._repeated_poll_seconds = repeated_poll_seconds or 0
        self._last_poll: tuple[int, float] | None = None
        self._last_update_at: float | None = None
        self.next_id = 700_000_001
        self.allowed: list[str] = []
        self.pending: list[Pending] = []
        self._recent: dict[int, Pending] = {}
        self._listener: asyncio.Event | None = None
        self._wake: Callable[[], object] | None = None

    def add(self, kind: str, content: Json, queue: int) -> int | None:
        wanted = kind in self.allowed if self.allowed else kind not in _ONLY_ON_REQUEST
        return self.inject({kind: content}, queue) if wanted else None

    def inject(self, body: Json, queue: int = 0) -> int:
        with self.lock:
            now = time.time()
            if self._last_update_at and now - self._last_update_at > _QUIET_WEEK:
                self.next_id = random.Random(self.next_id).randrange(1, 2**30)
            self._last_update_at = now
            update_id, self.next_id = self.next_id, self.next_id + 1
            update = Pending(update_id, {"update_id": update_id, **body}, queue, _expiry(body))
            self.pending.append(update)
            self._recent[update_id] = update
            self._recent.pop(update_id - _REMEMBERED, None)
            self.wake()
            return update_id

    def repeat(self, update_id: int | None) -> None:
        with self.lock:
            first = self._recent[update_id or next(reversed(self._recent))]
            again = Pending(first.id, first.body, first.queue, _expiry(first.body), repeat=True)
            self.pending.insert(self.pending.index(first) if first in self.pending else 0, again)
            self.wake()

    def waiting(self) -> Iterator[Pending]:
        now = time.time()
        return (update for update in self.pending if update.expires > now)

    def count(self) -> int:
        with self.lock:
            self.pending[:] = self.waiting()
            return len(self.pending)

    def wake(self) -> None:
        # Once for each sleep, so that a burst of presses costs one system call.
        if wake := self._wake:
            self._wake = None
            with contextlib.suppress(RuntimeError):  # The server has stopped.
                wake()

    def listen(self) -> asyncio.Event:
        """An event for the next update, which turns out whoever listened before. Hold the lock."""
        self.wake()
        loop, event = asyncio.get_running_loop(), asyncio.Event()
        self._listener, self._wake = event, lambda: loop.call_soon_threadsafe(event.set)
        return event

    def stop_listening(self) -> None:
        with self.lock:
            self.wake()
            self._listener = None

    async def poll(self, offset: int, limit: int, timeout: float) -> list[Json]:
        with self.lock:
            timeout = max(timeout, self._least_timeout(offset))
            self._confirm(offset)
            self.stop_listening()
            if (batch := self._take(limit)) or timeout <= 0:
                return batch
            event = self.listen()
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(timeout):
                await event.wait()
        with self.lock:
            if self._listener is not event:
                raise conflict(
                    "terminated by other getUpdates request; "
                    "make sure that only one bot instance is running"
                )
            return self._take(limit)

    def _least_timeout(self, offset: int) -> float:
        now, last, seconds = time.time(), self._last_poll, self._repeated_poll_seconds
        self._last_poll = offset, now
        return seconds if last and last[0] == offset and now - last[1] < seconds else 0

    def _take(self, limit: int) -> list[Json]:
        batch = list(itertools.islice(self.waiting(), limit))
        for update in batch:
            update.delivered = True
        return [update.body for update in batch]

    def _confirm(self, offset: int) -> None:
        if offset < 0:
            del self.pending[:offset]
            return
        # Ids can jump either way, so an offset confirms by its place in the queue where it can.
        # Like Telegram, ignore one that is ahead of every id.
        places = (
            place + 1
            for place, each in enumerate(self.pending)
            if each.delivered and each.id + 1 == offset
        )
        through = max(places, default=0)
        below = offset if offset <= self.next_id else 0
        self.pending[:] = [
            each
            for place, each in enumerate(self.pending)
            if (place >= through and each.id >= below) or (each.repeat and not each.delivered)
        ]


def _expiry(body: Json) -> float:
    return time.time() + (_PRESS_LIFETIME if "callback_query" in body else _LIFETIME)
