"""Trouble to inject into calls."""

import random
from collections.abc import Collection
from dataclasses import dataclass
from http import HTTPStatus
from typing import Literal

from telegram_standin.protocol.errors import ApiError, too_many_requests

# A status code, or a lost call. "_after" loses only the reply: the call has taken effect.
# "hold" loses nothing: Telegram may keep a call waiting, rather than answer 429.
FaultKind = int | Literal["hang", "hang_after", "drop", "drop_after", "hold"]


@dataclass(eq=False)
class Fault:
    kind: FaultKind
    methods: Collection[str]
    chat_id: int | None
    times: float
    probability: float
    dice: random.Random
    retry_after: int
    seconds: float
    hits: int = 0

    def __post_init__(self) -> None:
        if isinstance(self.kind, int):
            HTTPStatus(self.kind)
        elif self.kind not in {"hang", "hang_after", "drop", "drop_after", "hold"}:
            raise ValueError(f"Unknown kind of fault: {self.kind!r}")

    def cancel(self) -> None:
        self.times = 0

    def strikes(self, method: str, chat_id: int | None) -> bool:
        struck = (
            self.hits < self.times
            and (not self.methods or method in self.methods)
            and self.chat_id in {None, chat_id}
            and self.dice.random() < self.probability
        )
        self.hits += struck
        return struck

    def error(self, status: int) -> ApiError:
        if status == HTTPStatus.TOO_MANY_REQUESTS:
            return too_many_requests(self.retry_after)
        return ApiError(status, HTTPStatus(status).phrase)
