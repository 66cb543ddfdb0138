"""A press on a button, and the bot's answer to it."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from telegram_standin.messenger.hub import Profile
from telegram_standin.messenger.messages import Message

T = TypeVar("T")


def wait_until(condition: Callable[[], T | None], timeout: float = 10) -> T:
    """The condition's first true value. The timeout is in real seconds, wherever the clock is."""
    give_up = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > give_up:
            raise TimeoutError(f"Still not so after {timeout} s")
        time.sleep(0.005)
    return value


@dataclass(frozen=True, slots=True)
class Answer:
    text: str
    show_alert: bool
    url: str | None
    time: float


@dataclass(eq=False, slots=True)
class Press:
    id: str
    user: Profile
    message: Message
    data: str
    time: float
    update_id: int | None = None
    answer: Answer | None = None

    def wait(self, timeout: float = 10) -> Answer:
        return wait_until(lambda: self.answer, timeout)
