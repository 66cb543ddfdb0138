"""What certain players were in certain games. A live game has no such rows."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from games.models import Game
from games.stats.models import SeatSummary
from games.wording.roles import role_name


class PlayerPart(NamedTuple):
    name: str
    role: str
    result: str


_RESULTS = {True: "won", False: "lost", None: "played"}


def role_or_side(role: str, side: str) -> str:
    """The side, where the role is not known."""
    return role_name(role) if role else side.title()


def parts_in(games: Iterable[Game], players: Collection[int]) -> dict[int, list[PlayerPart]]:
    """By the game's id."""
    parts = defaultdict(list)
    seats = SeatSummary.objects.filter(game__in=[game.pk for game in games], player__in=players)
    for game, name, role, side, won in seats.values_list(
        "game", "player__name", "role", "side", "won"
    ):
        parts[game].append(PlayerPart(name, role_or_side(role, side), _RESULTS[won]))
    return parts
