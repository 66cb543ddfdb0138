"""Taking turns. A request that waits here has no thread and no database connection."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Hashable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager

# Under the minute after which nginx gives up.
LONGEST_WAIT = 50
# More requests than this are no one person's browser.
_CROWD = 40
# Seconds of rest that may be owed before any is taken, while there is no crowd.
_CREDIT = 10
_LONGEST_REST = 5
# Parsing a request and writing its answer, which happen outside its turn.
_OVERHEAD = 0.001


class Busy(Exception):
    pass


class Quota:
    """How many things of one kind may be under way."""

    def __init__(self, most: int) -> None:
        self._most = most
        self.taken: Counter[Hashable] = Counter()

    @contextmanager
    def one_of(self, kind: Hashable) -> Iterator[None]:
        if self.taken[kind] >= self._most:
            raise Busy
        self.taken[kind] += 1
        try:
            yield
        finally:
            self.taken[kind] -= 1
            if not self.taken[kind]:
                del self.taken[kind]


class FairQueue:
    """Each kind of request has a queue of `places`, and the queues are served in rotation.

    Pages hold the interpreter lock that the bot needs, so it rests between turns for long
    enough to keep to its `share` of the time. Each kind takes the rest for its own work, so a
    costly page holds up no cheap one.
    """

    def __init__(self, *, at_once: int, of_a_kind: int, places: int, share: float) -> None:
        self._slots, self._of_a_kind, self._share = asyncio.Semaphore(at_once), of_a_kind, share
        self._places = Quota(places)
        self._queues: dict[Hashable, asyncio.Semaphore] = {}
        self._rested_at: dict[Hashable, float] = {}

    @asynccontextmanager
    async def turn(self, kind: Hashable) -> AsyncIterator[None]:
        async with AsyncExitStack() as held:
            held.callback(self._forget_if_empty, kind)
            held.enter_context(self._places.one_of(kind))
            queue = self._queues.setdefault(kind, asyncio.Semaphore(self._of_a_kind))
            try:
                async with asyncio.timeout(LONGEST_WAIT):
                    await held.enter_async_context(queue)
                    credit = 0 if self._places.taken[kind] > _CROWD else _CREDIT
                    owed = self._rested_at.get(kind, 0) - time.monotonic()
                    await asyncio.sleep(min(owed - credit, _LONGEST_REST))
                    await held.enter_async_context(self._slots)
            except TimeoutError:
                raise Busy from None
            held.callback(self._charge, kind, time.monotonic(), credit)
            yield

    def _charge(self, kind: Hashable, began_at: float, credit: float) -> None:
        now = time.monotonic()
        used, share = now - began_at + _OVERHEAD, self._share / len(self._places.taken)
        rested_at = max(self._rested_at.get(kind, 0), began_at) + used / share
        self._rested_at = {other: at for other, at in self._rested_at.items() if at > now}
        if self._share < 1:
            self._rested_at[kind] = min(rested_at, now + credit + _LONGEST_REST)

    def _forget_if_empty(self, kind: Hashable) -> None:
        if kind not in self._places.taken:
            self._queues.pop(kind, None)
