"""Credits as plain tuples. A season has tens of thousands, and models would take seconds."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from django.db import connection
from django.db.models import QuerySet

from games.access.id_in import IdIn
from games.jobs.long_writes import bulk_insert
from games.leagues.models import Credit, Result
from games.leagues.models.credit import as_number
from games.leagues.scoring.points import GamePoints
from games.leagues.scoring.rating import Ratings

# Values in the order of _COLUMNS.
CreditRow = tuple[float, ...]
_RATING = ("rating", "rating_change")
_COLUMNS = (
    *("player_id", "is_good", "won", "weight", "win_points", "bonus"),
    *("timeout_penalty", "walk_out_penalty", "points", "rated_games", *_RATING),
)


class NewCredits(NamedTuple):
    result: Result
    rows: Sequence[CreditRow]
    stored: Sequence[CreditRow] = ()


def credit_row(points: GamePoints, ratings: Ratings, changes: Mapping[int, float]) -> CreditRow:
    """`ratings` have just learned from the game, and `changes` is what they learned."""
    player = points.player
    rating, change = round(ratings.rating[player], 1), round(changes[player], 1)
    return *points, points.total, ratings.games[player], rating, change


def stored_credits(results: Iterable[Result]) -> defaultdict[int, list[CreditRow]]:
    """By the result's id."""
    credits = defaultdict(list)
    columns = (as_number(name) if name in ("is_good", "won") else name for name in _COLUMNS)
    for row in _credits_of(results).values_list("result", *columns):
        credits[row[0]].append(row[1:])
    return credits


def store_credits(changes: Iterable[NewCredits]) -> None:
    """The caller holds the league's lock."""
    replaced, rerated, rest = {}, [], -len(_RATING)
    for result, rows, stored in changes:
        # A void game moves most later ratings and nothing else. No index holds those.
        if [row[:rest] for row in rows] == [row[:rest] for row in stored]:
            moved = (row for row, old in zip(rows, stored, strict=True) if row != old)
            rerated += [(*row[rest:], result.pk, row[0]) for row in moved]
        else:
            replaced[result] = rows
    _replace(replaced)
    with connection.cursor() as cursor:
        cursor.executemany(
            f"UPDATE {Credit._meta.db_table} SET rating = %s, rating_change = %s "
            "WHERE result_id = %s AND player_id = %s",
            rerated,
        )


def _replace(credits: Mapping[Result, Sequence[CreditRow]]) -> None:
    _credits_of(credits).delete()
    rows = ((result.pk, result.season_id, *row) for result, own in credits.items() for row in own)
    bulk_insert(Credit, ("result_id", "season_id", *_COLUMNS), rows)


def _credits_of(results: Iterable[Result]) -> QuerySet[Credit]:
    return Credit.objects.filter(IdIn("result", (result.pk for result in results)))
