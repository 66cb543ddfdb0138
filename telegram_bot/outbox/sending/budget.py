"""Telegram's flood limits: when a chat, and the bot as a whole, may be called next."""

import time
from collections import deque

from django.conf import settings

from telegram_bot.models import ChatState, Priority

MINUTE = 60.5
# How much of a group's minute may be spent before a priority must wait. The rest is for steps.
_SHARE = {Priority.STEP: 1.0, Priority.REPLY: 0.75, Priority.UNASKED: 0.6, Priority.SPARE: 0.5}


def next_call_at(chat: ChatState, priority: int) -> float:
    calls: list[float] = chat.recent_calls
    if priority == Priority.LOOKUP or not calls:
        return chat.blocked_until
    earliest = max(chat.blocked_until, calls[-1] + 1 / settings.TELEGRAM_CHAT_CALLS_PER_SECOND)
    allowed = max(1, int(settings.TELEGRAM_GROUP_CALLS_PER_MINUTE * _SHARE[Priority(priority)]))
    if chat.chat_id < 0 and len(calls) >= allowed:
        earliest = max(earliest, calls[-allowed] + MINUTE)
    return earliest


def record_call(chat: ChatState, at: float) -> None:
    chat.recent_calls = [*(call for call in chat.recent_calls if call > at - MINUTE), at]


class OverallBudget:
    """This process's equal share of the calls a second that all bots have between them."""

    # A little over a second, since calls do not all take equally long to arrive.
    WINDOW = 1.1

    def __init__(self) -> None:
        self.shared_by = 1
        self._calls: deque[float] = deque()

    def available(self) -> int:
        now, share = time.time(), settings.TELEGRAM_CALLS_PER_SECOND / self.shared_by
        if self._calls and self._calls[-1] > now:
            # The clock has been set back.
            self._calls = deque(now - (self._calls[-1] - call) for call in self._calls)
        while self._calls and self._calls[0] <= now - self.WINDOW / min(1, share):
            self._calls.popleft()
        return max(1, int(share)) - len(self._calls)

    def spend(self, calls: int) -> None:
        self._calls.extend([time.time()] * calls)
