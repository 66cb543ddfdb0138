"""A league of 1,000 players and 10,000 games: python -m benchmarks.leagues [GAMES.jsonl.gz]

With a file of real games, it measures the rating's predictions on their later half instead.
"""

import sys
import time
from collections.abc import Callable
from math import log
from pathlib import Path
from random import Random
from statistics import fmean, median, stdev

from benchmarks.support.site import set_up

PLAYERS, GAMES, DRAWN, ROUNDS, LISTED = 1000, 10_000, 200, 10, 5000


def timed(name: str, goal: str, run: Callable[[], object], times: int = 5) -> None:
    spans = []
    for _ in range(times):
        wall, cpu = time.perf_counter(), time.process_time()
        run()
        spans.append((time.perf_counter() - wall, time.process_time() - cpu))
    wall, cpu = (1000 * median(column) for column in zip(*spans, strict=True))
    print(f"{name:<44}{wall:>7.0f} ms{cpu:>7.0f} ms CPU   {goal}")


def measure_league() -> None:
    from django.db import transaction
    from django.test import Client

    from games.leagues.links import standings_path
    from games.leagues.models import League, Membership, Result, Season
    from games.leagues.services.results.entering import enter_games, enter_result
    from games.leagues.services.results.rescoring import recompute
    from games.models import Game
    from games.models.loaded_game import LoadedGame
    from games.simulation.sample_games import simulate_games
    from telegram_bot.screens.leagues.seasons import standings_screen

    (group,) = simulate_games(GAMES + 5, groups=1, players=PLAYERS)
    ids = list(Game.objects.order_by("pk").values_list("pk", flat=True))
    league = League.objects.create(name="Benchmark", is_public=True)
    starts = Game.objects.earliest("started_at").started_at
    Membership.objects.create(league=league, group=group, since=starts)
    season = Season.objects.create(league=league, name="One", starts_at=starts)
    enter_games(season, ids[:GAMES])
    last = LoadedGame.read_all(Game.objects.filter(pk__in=ids[GAMES:]))
    # Or a recompute would take them in.
    Game.objects.filter(pk__in=ids[GAMES:]).update(group=None)
    client = Client(HTTP_HOST="localhost")

    def recompute_all() -> None:
        season.win_points = {
            side: {size: points + 1 for size, points in by_size.items()}
            for side, by_size in season.win_points.items()
        }
        season.save()
        recompute(league)

    def void_first() -> None:
        first = season.results.earliest("at")
        Result.objects.filter(pk=first.pk).update(voided=not first.voided)
        recompute(league)

    def page() -> None:
        assert client.get(standings_path(season)).status_code == 200

    def download() -> None:
        assert client.get(standings_path(season) + "standings.csv").getvalue()

    timed("Recompute, rewriting every result", "under 5,000", recompute_all, 3)
    timed("Recompute after voiding the first game", "under 5,000", void_first, 3)
    timed("Standings page with its chart", "under 300", page)
    timed("/standings", "under 300", lambda: standings_screen(season, None))
    timed("Standings as CSV", "under 300", download)
    timed("Enter one result", "", transaction.atomic(lambda: enter_result(last.pop())))


def measure_draw() -> None:
    from games.leagues.scoring.draw import draw_tables, repeated_meetings, table_sizes

    rng, earlier = Random(0), list[list[int]]()
    for preferred in (7, 10):
        sizes = table_sizes(DRAWN, preferred=preferred, smallest=5, largest=10)
        earlier.clear()
        for _ in range(ROUNDS - 1):
            earlier += draw_tables(range(DRAWN), sizes, earlier, {}, rng)
        drawn: list[list[list[int]]] = []
        timed(
            f"Draw round {ROUNDS} for {DRAWN}, tables of about {preferred}",
            "under 2,000",
            lambda: drawn.append(draw_tables(range(DRAWN), sizes, earlier, {}, rng)),  # noqa: B023
        )
        blind = [draw_tables(range(DRAWN), sizes, [], {}, rng) for _ in range(20)]
        ours, chance = (fmean(repeated_meetings(d, earlier) for d in ds) for ds in (drawn, blind))
        print(f"  repeated meetings: {ours:.0f}, against {chance:.0f} at random")


def measure_matching() -> None:
    from games.leagues.models import League
    from games.leagues.services.people.guests import make_guests
    from games.leagues.services.people.matching import Matcher
    from games.leagues.services.people.typed import Typed

    rng, league = Random(0), League.objects.create(name="Guests")
    words = ("".join(rng.choices("aábdeéiklmnoprstu", k=7)).title() for _ in range(2 * LISTED))
    names = [f"{first} {next(words)}" for first in words]
    make_guests(league, [Typed(name) for name in names])
    # Every other one is misspelt.
    listed = [Typed(name[: -1 if number % 2 else None]) for number, name in enumerate(names)]
    timed(
        f"Match {LISTED:,} names with {LISTED:,} people",
        "",
        lambda: list(map(Matcher(league).match, listed)),
    )


def prediction_losses(path: Path) -> tuple[list[float], list[float]]:
    """Log-losses on the later half, each game predicted before it is learned: ours, and those of
    the best constant, which is that half's own base rate."""
    import gzip

    import msgspec

    from games.leagues.scoring.outcome import Outcome, Participant
    from games.leagues.scoring.rating import Ratings
    from games.rules.roles import ROLES, Side

    ratings, numbers, predicted = Ratings(), dict[str, int](), []
    with gzip.open(path) as lines:
        for game in map(msgspec.json.decode, lines):
            participants = tuple(
                Participant(
                    numbers.setdefault(seat["player"], len(numbers)), ROLES[seat["role"]].side
                )
                for seat in game["seats"]
            )
            outcome = Outcome(
                tuple(s["role"] for s in game["seats"]), Side(game["winner"]), participants
            )
            predicted.append((ratings.chance_of_good(outcome), outcome.winner is Side.GOOD))
            ratings.learn(outcome)
    later = predicted[len(predicted) // 2 :]
    base = fmean(good_won for _chance, good_won in later)
    ours = [-log(chance if good_won else 1 - chance) for chance, good_won in later]
    return ours, [-log(base if good_won else 1 - base) for _chance, good_won in later]


def measure_rating(path: Path) -> None:
    ours, constant = prediction_losses(path)
    gains = [theirs - mine for mine, theirs in zip(ours, constant, strict=True)]
    print(f"Log-loss on the later {len(ours):,} games")
    print(f"  the rating          {fmean(ours):.4f}\n  constant base rate  {fmean(constant):.4f}")
    print(f"  edge {fmean(gains):.4f}, standard error {stdev(gains) / len(gains) ** 0.5:.4f}")


if __name__ == "__main__":
    set_up()
    if sys.argv[1:]:
        measure_rating(Path(sys.argv[1]))
    else:
        measure_draw()
        measure_league()
        measure_matching()
