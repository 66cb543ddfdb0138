"""Who may sit where. Sets of seats are bit masks, so that NumPy weighs every Evil team at once."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import IntEnum
from functools import cache
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.rules.deal import RULEBOOKS
from games.rules.roles import Role, Side, Sight

Array = NDArray[Any]


def mask_of(seats: Iterable[int]) -> int:
    return sum(1 << seat for seat in seats)


def seats_of(mask: int) -> tuple[int, ...]:
    return tuple(seat for seat in range(int(mask).bit_length()) if mask >> seat & 1)


@cache
def groups(size: int, count: int) -> Array:
    """Every way to pick `count` seats."""
    return np.array([mask_of(seats) for seats in combinations(range(size), count)], np.int16)


def evil_counts() -> Mapping[int, int]:
    """By number of players. The network was fitted to these, and knows no others."""
    return RULEBOOKS[1].evil_seats


def evil_teams(size: int) -> Array:
    return groups(size, evil_counts()[size])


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


class Archetype(IntEnum):
    """The roles that the model tells apart. What a role sees and shows decides which it is."""

    MERLIN = 0
    PERCIVAL = 1
    MORGANA = 2
    MORDRED = 3
    OBERON = 4


_PLAYED_BY: dict[Archetype, Callable[[Role], bool]] = {
    Archetype.MERLIN: lambda role: role.side is Side.GOOD and role.sees is Sight.EVIL,
    Archetype.PERCIVAL: lambda role: role.side is Side.GOOD and role.sees is Sight.MERLIN,
    Archetype.MORGANA: lambda role: role.side is Side.EVIL and Sight.MERLIN in role.shown_to,
    Archetype.MORDRED: lambda role: role.side is Side.EVIL and Sight.EVIL not in role.shown_to,
    Archetype.OBERON: lambda role: role.side is Side.EVIL and role.sees is None,
}


def index_of(archetype: Archetype, roles: Sequence[Role]) -> int | None:
    """Where it first comes in a deck or a deal."""
    return next((index for index, role in enumerate(roles) if _PLAYED_BY[archetype](role)), None)


def archetypes_in(deck: Sequence[Role]) -> list[bool]:
    return [index_of(archetype, deck) is not None for archetype in Archetype]
