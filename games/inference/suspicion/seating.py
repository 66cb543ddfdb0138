"""Sets of seats as bit masks, so that NumPy can weigh every Evil team at once."""

from collections.abc import Iterable
from functools import cache
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.rules.deal import EVIL_SEATS

Array = NDArray[Any]


def mask_of(seats: Iterable[int]) -> int:
    return sum(1 << seat for seat in seats)


def seats_of(mask: int) -> tuple[int, ...]:
    return tuple(seat for seat in range(int(mask).bit_length()) if mask >> seat & 1)


@cache
def groups(size: int, count: int) -> Array:
    """Every way to pick `count` seats at a table."""
    return np.array([mask_of(seats) for seats in combinations(range(size), count)], np.int16)


def evil_teams(size: int) -> Array:
    return groups(size, EVIL_SEATS[size])


def members(masks: Array, size: int) -> Array:
    """Adds a last axis with 1 for each seat in the mask and 0 for the rest."""
    return (masks[..., None] >> np.arange(size) & 1).astype(np.float32)


@cache
def evil_members(size: int) -> Array:
    return members(evil_teams(size), size)


def overlap(masks: Array, others: Array) -> Array:
    """How many seats each of `masks` shares with each of `others`, which make the last axis."""
    shared: Array = np.bitwise_count(masks[..., None] & others).astype(np.int8)
    return shared
