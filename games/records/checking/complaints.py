from collections.abc import Iterable


class BadRecord(Exception):
    """Its text says where the record breaks the rules, and how."""


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise BadRecord(complaint)


def require_among(field: str, seats: tuple[int, ...], allowed: Iterable[int], what: str) -> None:
    if strangers := set(seats).difference(allowed):
        raise BadRecord(f"`{field}` has seat {min(strangers)}, which is not {what}.")
    require(len(set(seats)) == len(seats), f"`{field}` has a seat twice.")
