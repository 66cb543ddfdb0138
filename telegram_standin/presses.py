"""A press on a button, and the bot's answer to it."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from telegram_standin.messages import Message
    from telegram_standin.users import User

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
    user: User
    message: Message
    data: str
    time: float
    update_id: int | None = None
    answer: Answer | None = None

    def wait(self, timeout: float = 10) -> Answer:
        return wait_until(lambda: self.answer, timeout)
