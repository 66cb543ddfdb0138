"""The parts that the model tells apart. What a role sees and shows decides which it plays."""

from collections.abc import Callable, Sequence
from enum import IntEnum

from games.rules.roles import ROLES, Role, Side, Sight


class Part(IntEnum):
    MERLIN = 0
    PERCIVAL = 1
    MORGANA = 2
    MORDRED = 3
    OBERON = 4


_PLAYED_BY: dict[Part, Callable[[Role], bool]] = {
    Part.MERLIN: lambda role: role.side is Side.GOOD and role.sees is Sight.EVIL,
    Part.PERCIVAL: lambda role: role.side is Side.GOOD and role.sees is Sight.MERLIN,
    Part.MORGANA: lambda role: role.side is Side.EVIL and Sight.MERLIN in role.shown_to,
    Part.MORDRED: lambda role: role.side is Side.EVIL and Sight.EVIL not in role.shown_to,
    Part.OBERON: lambda role: role.side is Side.EVIL and role.sees is None,
}


def place_of(part: Part, roles: Sequence[str]) -> int | None:
    """Where the part first comes in a deck or a deal."""
    return next((place for place, key in enumerate(roles) if _PLAYED_BY[part](ROLES[key])), None)


def parts_in(deck: Sequence[str]) -> list[bool]:
    return [place_of(part, deck) is not None for part in Part]
