"""Flood control over sends, edits and command menus."""

import time
from collections import defaultdict, deque
from dataclasses import dataclass

from telegram_standin.protocol.errors import too_many_requests


@dataclass(frozen=True)
class Limits:
    """Telegram's by default. None switches a limit off."""

    group_per_minute: int | None = 20
    chat_per_second: float | None = 1
    chat_burst: int = 5
    per_second: int | None = 30
    # Telegram gives no figure; bots meet waits of minutes after a few restarts.
    menus_per_ten_minutes: int | None = 30
    # A poll that repeats the last one's offset this soon waits at least this long for an update.
    repeated_poll_seconds: float | None = 3


class FloodControl:
    def __init__(self, limits: Limits | None) -> None:
        self.limits = limits
        self._overall: deque[float] = deque()
        self._menus: deque[float] = deque()
        self._groups: defaultdict[int, deque[float]] = defaultdict(deque)
        self._buckets: dict[int, tuple[float, float]] = {}

    def spend_on_menu(self) -> None:
        if self.limits and (allowed := self.limits.menus_per_ten_minutes):
            now = time.time()
            if (wait := _wait_for_room(self._menus, allowed, 600, now)) > 0:
                raise too_many_requests(wait)
            self._menus.append(now)

    def spend(self, chat_id: int) -> None:
        """Count one message, or raise 429 and count nothing."""
        if (limits := self.limits) is None:
            return
        now = time.time()
        windows = []
        if limits.per_second:
            windows.append((self._overall, limits.per_second, 1))
        if limits.group_per_minute and chat_id < 0:
            windows.append((self._groups[chat_id], limits.group_per_minute, 60))
        waits = [_wait_for_room(*window, now) for window in windows]
        tokens, counted_at = self._buckets.get(chat_id, (limits.chat_burst, now))
        if rate := limits.chat_per_second:
            # abs: a test that moves the clock back must not leave the chat in debt.
            tokens = min(limits.chat_burst, tokens + abs(now - counted_at) * rate)
            waits.append((1 - tokens) / rate)
        if (wait := max(waits, default=0)) > 0:
            raise too_many_requests(wait)
        if rate:
            self._buckets[chat_id] = (tokens - 1, now)
        for times, _, _ in windows:
            times.append(now)


def _wait_for_room(times: deque[float], allowed: int, seconds: int, now: float) -> float:
    while times and not 0 <= now - times[0] < seconds:
        times.popleft()
    return times[-allowed] + seconds - now if len(times) >= allowed else 0
