"""Splitting a round's players into even tables at which few have met before."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import combinations
from random import Random

# The search ends after this many swaps, or as soon as nobody meets twice.
_SWAPS = 400
_BANNED_FOR = 7

Tables = Sequence[Sequence[int]]


def table_sizes(players: int, *, preferred: int, smallest: int, largest: int) -> list[int]:
    """Sizes that differ by one at most and seat as many as can be seated."""

    def misfit(tables: int) -> tuple[int, float]:
        seated = min(players, tables * largest)
        return players - seated, abs(seated / tables - preferred)

    count = min(range(1, players // smallest + 1), key=misfit, default=0)
    seated = min(players, count * largest)
    return [seated // count + (number < seated % count) for number in range(count)]


def how_many_in_person(
    in_person: int, either: int, online: int, sizes: Callable[[int], list[int]], preferred: int
) -> int:
    """Of those who can do `either`: so that most are seated, at tables near the preferred size."""

    def misfit(coming: int) -> tuple[int, int, int, int]:
        here = sizes(in_person + coming)
        tables = here + sizes(online + either - coming)
        worst = max((abs(size - preferred) for size in tables), default=0)
        # A guest has no other way to play.
        return -sum(tables), -min(sum(here), in_person), worst, -coming

    return min(range(either + 1), key=misfit)


def repeated_meetings(tables: Tables, earlier: Tables) -> int:
    """For every pair at a table, the number of earlier tables that they shared."""
    sat_at: dict[int, set[int]] = {player: set() for table in tables for player in table}
    for number, table in enumerate(earlier):
        for player in sat_at.keys() & set(table):
            sat_at[player].add(number)
    pairs = (pair for table in tables for pair in combinations(table, 2))
    return sum(len(sat_at[one] & sat_at[other]) for one, other in pairs)


def draw_tables(
    players: Iterable[int], sizes: list[int], earlier: Tables, byes: Mapping[int, int], rng: Random
) -> list[list[int]]:
    """Whoever is left out has a bye: they are among those who have had the fewest."""
    # NumPy is loaded only on sites that make a draw.
    import numpy as np

    shuffled = sorted(players)
    rng.shuffle(shuffled)
    seated = sorted(shuffled, key=lambda player: -byes.get(player, 0))[: sum(sizes)]
    rng.shuffle(seated)
    index = {player: number for number, player in enumerate(seated)}
    met = np.zeros((len(seated), len(seated)), np.float32)
    for table in earlier:
        present = [index[player] for player in table if player in index]
        met[np.ix_(present, present)] += 1
    np.fill_diagonal(met, 0)

    # Tabu search: always make the best swap, even uphill, but leave the same two alone a while.
    table_of = np.repeat(np.arange(len(sizes)), sizes)
    knows = met @ np.eye(len(sizes), dtype=np.float32)[table_of]
    everyone, free_from = np.arange(len(seated)), np.zeros(len(seated))
    best, fewest = table_of.copy(), np.inf
    for swap in range(_SWAPS * max(1, 400 // max(len(seated), 1)) if len(sizes) > 1 else 0):
        own = knows[everyone, table_of]
        if own.sum() < fewest:
            best, fewest = table_of.copy(), own.sum()
        if not fewest:
            break
        movers = np.flatnonzero((own > 0) & (free_from <= swap))
        if not len(movers):
            continue
        cost = knows[movers][:, table_of] + knows[:, table_of[movers]].T - 2 * met[movers]
        cost -= own[movers, None] + own
        cost[(table_of[movers, None] == table_of) | (free_from > swap)] = np.inf
        if cost.min() == np.inf:
            continue
        row, other = divmod(
            int(rng.choice(list(np.flatnonzero(cost == cost.min())[:50]))), len(own)
        )
        one = movers[row]
        knows[:, table_of[one]] += met[other] - met[one]
        knows[:, table_of[other]] += met[one] - met[other]
        table_of[[one, other]] = table_of[[other, one]]
        free_from[[one, other]] = swap + 1 + rng.randint(1, _BANNED_FOR)
    return [[seated[i] for i in np.flatnonzero(best == number)] for number in range(len(sizes))]
