"""Who had which seat when, as far as talk needs it."""

from typing import NamedTuple


class Occupant(NamedTuple):
    seat: int
    from_step: int
    is_computer: bool


def holders_at(holders: list[Occupant], step: int) -> dict[int, Occupant]:
    """By seat. `holders` are oldest first."""
    return {each.seat: each for each in holders if each.from_step <= step}


def computers_throughout(holders: list[Occupant], first: int, last: int) -> list[int]:
    """The seats that one computer held in all these steps."""
    seated = holders_at(holders, last).values()
    return [each.seat for each in seated if each.is_computer and each.from_step <= first]
