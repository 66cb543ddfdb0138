"""Putting every step of a replay on one page: each piece says in which steps it is shown."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Generic, TypeVar

from django.utils.safestring import SafeString

T = TypeVar("T")


@dataclass(frozen=True)
class Shown(Generic[T]):
    it: T
    # HTML attributes, which replay.js reads.
    when: SafeString


@dataclass(frozen=True)
class Steps:
    """Steps count from 1, as in a replay's address."""

    count: int
    current: int

    @property
    def previous(self) -> int:
        return max(self.current - 1, 1)

    @property
    def next(self) -> int:
        return min(self.current + 1, self.count)

    @property
    def for_other_eyes(self) -> int:
        """Where a change of viewpoint leads: at the end all see the same, so it starts over."""
        return self.current if self.current < self.count else 1

    def when(self, first: int, last: int) -> SafeString:
        if (first, last) == (1, self.count):
            return SafeString()
        hidden = "" if first <= self.current <= last else " hidden"
        return SafeString(f' data-steps="{first} {last}"{hidden}')

    def runs(self, values: Sequence[T | None]) -> list[Shown[T]]:
        """One piece for each run of steps with the same value; none while it is None."""
        pieces, first = [], 1
        for value, run in groupby(values):
            length = sum(1 for _ in run)
            if value is not None:
                pieces.append(Shown(value, self.when(first, first + length - 1)))
            first += length
        return pieces
