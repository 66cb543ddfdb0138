"""Games as rows of a list, with nothing secret fetched."""

from typing import Any

from django.db.models import F, Prefetch, Q, QuerySet

from games.admin.parts.labels import result_badge
from games.models import Game, Seat, Status

# Live games lead. Ids alone would put a history imported today before last night's game.
NEWEST_FIRST = (F("finished_at").desc(nulls_first=True), "-pk")
_LISTED = (
    "group",
    "status",
    "paused",
    "source",
    "scorecard",
    "setup",
    "created_at",
    "started_at",
    "finished_at",
)


def as_rows(games: QuerySet[Game]) -> QuerySet[Game]:
    holders = Seat.objects.filter(until_step=None).order_by("position", "pk")
    seats = Prefetch("seats", holders.only("game", "name"))
    # Prefetched, not joined: the database then sorts and skips bare ids.
    return games.only(*_LISTED).prefetch_related("group", "summary", seats)


def finished(games: QuerySet[Game]) -> QuerySet[Game]:
    # Put this way, SQLite reads the newest from an index, and does not sort nearly every game.
    return games.exclude(status__in=sorted(set(Status) - {Status.FINISHED}))


def of_kind(
    games: QuerySet[Game], summaries: QuerySet[Any], with_computers: bool
) -> QuerySet[Game]:
    """Those that `summaries` say had a computer player, or else all the others."""
    theirs = Q(pk__in=summaries.filter(with_computers=True).values("game"))
    return games.filter(theirs if with_computers else ~theirs)


def place_of(game: Game) -> str:
    if game.group:
        return game.group.title
    if game.source:
        return f"Imported from {game.source}"
    return "In person" if game.scorecard else "Imported"


def names_at(game: Game) -> list[str]:
    return [seat.name for seat in game.seats.all()]


def latest(games: QuerySet[Game], most: int = 8) -> list[dict[str, Any]]:
    """Rows for admin/parts/games.html."""
    # Bare ids are sorted in an index, with no game's row read.
    newest = Game.objects.filter(pk__in=games.order_by(*NEWEST_FIRST).values("pk")[:most])
    return [
        {
            "game": game,
            "place": place_of(game),
            "result": result_badge(game),
            "names": names_at(game),
        }
        for game in as_rows(newest).order_by(*NEWEST_FIRST)
    ]
