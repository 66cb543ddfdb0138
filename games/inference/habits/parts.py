"""The parts that people play. A role that they never had takes after the nearest by sight."""

from enum import StrEnum

from games.rules.roles import Role, Side, Sight


class Part(StrEnum):
    # Any Good player, to those who do not know which.
    SOMEONE_GOOD = "someone_good"
    SERVANT = "servant"
    MERLIN = "merlin"
    PERCIVAL = "percival"
    EVIL = "evil"
    MORGANA = "morgana"
    LONE_EVIL = "lone_evil"

    @property
    def has_sight(self) -> bool:
        return self in (Part.MERLIN, Part.PERCIVAL, Part.EVIL, Part.MORGANA)


def part_of(role: Role, side: Side) -> Part:
    if side is Side.GOOD:
        if role.sees is Sight.EVIL:
            return Part.MERLIN
        return Part.PERCIVAL if role.sees is Sight.MERLIN else Part.SERVANT
    if role.sees is not Sight.FELLOW_EVIL:
        return Part.LONE_EVIL
    return Part.MORGANA if Sight.MERLIN in role.shown_to else Part.EVIL
