"""Games as rows of a list, with nothing secret fetched."""

from typing import Any

from django.db.models import Prefetch, QuerySet

from games.admin.labels import result_badge
from games.models import Game, Seat


def as_rows(games: QuerySet[Game]) -> QuerySet[Game]:
    holders = Seat.objects.filter(until_step=None).order_by("position", "pk")
    seats = Prefetch("seats", holders.only("game", "name"))
    # Prefetched, not joined: the database then sorts and skips bare ids.
    return games.defer("state").prefetch_related("group", "summary", seats)


def place_of(game: Game) -> str:
    if game.group:
        return game.group.title
    return f"Imported from {game.source}" if game.source else "Imported"


def names_at(game: Game) -> list[str]:
    return [seat.name for seat in game.seats.all()]


def latest(games: QuerySet[Game], most: int = 8) -> list[dict[str, Any]]:
    """Rows for admin/parts/games.html."""
    return [
        {
            "game": game,
            "place": place_of(game),
            "result": result_badge(game),
            "names": names_at(game),
        }
        for game in as_rows(games).order_by("-pk")[:most]
    ]
