"""Credits as plain tuples. A season has tens of thousands, and models would take seconds."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from django.db import connection
from django.db.models import QuerySet

from games.leagues.models import Credit, Result
from games.leagues.models.id_in import IdIn
from games.leagues.scoring.points import GamePoints
from games.leagues.scoring.rating import Ratings

CreditRow = tuple[float, ...]
_COLUMNS = (
    *("player_id", "is_good", "won", "weight"),
    *("win_points", "bonus", "timeout_penalty", "walk_out_penalty", "points"),
    *("rating", "rating_change", "rated_games"),
)


def credit_row(points: GamePoints, ratings: Ratings, changes: Mapping[int, float]) -> CreditRow:
    """`ratings` have just learned from the game, and `changes` is what they learned."""
    player = points.player
    rating, change = round(ratings.rating[player], 1), round(changes[player], 1)
    return *points, points.total, rating, change, ratings.games[player]


def stored_credits(results: Iterable[Result]) -> defaultdict[int, list[CreditRow]]:
    """By the result's id."""
    credits = defaultdict(list)
    for row in _credits_of(results).values_list("result", *_COLUMNS):
        credits[row[0]].append(row[1:])
    return credits


def store_credits(credits: Mapping[Result, Sequence[CreditRow]]) -> None:
    """In place of any that these results had."""
    _credits_of(credits).delete()
    rows = [(result.pk, result.season_id, *row) for result, own in credits.items() for row in own]
    columns = ("result_id", "season_id", *_COLUMNS)
    target = f"{Credit._meta.db_table} ({', '.join(columns)})"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with connection.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            values = ", ".join(["%s"] * len(columns))
            cursor.executemany(f"INSERT INTO {target} VALUES ({values})", rows)


def _credits_of(results: Iterable[Result]) -> QuerySet[Credit]:
    return Credit.objects.filter(IdIn("result", (result.pk for result in results)))
