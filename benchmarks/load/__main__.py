import argparse
import atexit
import gc
import os
import socket
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from itertools import islice
from statistics import median

import psutil

from benchmarks.support.site import set_up
from telegram_standin import StandIn
from tests.support.stack.servers import Postgres

BURST_GROUPS, BURSTS = 200, 3
# How many updates a bare app handles at once. Fewer leave it idle and more slow it down, at a point
# that depends on the machine, so a full run tries both numbers and keeps the better.
CONCURRENCY = {"httpx": (16, 32), "aiohttp": (128, 256)}

parser = argparse.ArgumentParser(prog="python -m benchmarks.load")
parser.add_argument("--burst", action="store_true", help="only votes a second, in about a minute")
parser.add_argument("--postgres", action="store_true", help="on a throwaway PostgreSQL")
options = parser.parse_args()
live_games = int(os.environ.get("LIVE_GAMES", 1_000 if options.burst else 10_000))
# The bot keeps Telegram's limits itself; the stand-in's would only slow the set-up.
telegram = StandIn(limits=None, latency=0.05, answer_within=150)


@contextmanager
def running(*arguments: str) -> Iterator[psutil.Process]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        environment = {**os.environ, "PORT": str(probe.getsockname()[1])}
    process = subprocess.Popen(
        [sys.executable, *arguments], env=environment, stdout=subprocess.PIPE
    )
    try:
        warm_up.users[0].press(warm_up.message, "Approve").wait(timeout=60)
        time.sleep(1)
        yield psutil.Process(process.pid)
    finally:
        process.terminate()
        process.wait()


def bare_app(transport: str, at_once: int) -> AbstractContextManager[psutil.Process]:
    return running("-m", "benchmarks.load.baseline", transport, str(at_once))


def take(count: int) -> list["OpenVote"]:
    return list(islice(fresh, count))


def drop_backlog() -> None:
    """Each measure starts with nothing left to say from the one before."""
    telegram.wait_until(lambda: not Game.objects.exclude(changed_at=None).exists(), timeout=120)
    Delivery.objects.all().delete()
    time.sleep(1.5)


def stored_burst(votes: list["OpenVote"]) -> float:
    rate = measures.burst(telegram, votes)
    stored = MoveEntry.objects.filter(game__in=[vote.game_id for vote in votes]).count()
    assert stored == sum(len(vote.users) for vote in votes)
    drop_backlog()
    return rate


def report(label: str, figures: str) -> None:
    print(f"{label:<30}{figures}", flush=True)


def describe(rates: list[float]) -> str:
    return f"{median(rates):.0f} ({min(rates):.0f} to {max(rates):.0f})"


def report_memory(label: str, process: psutil.Process) -> None:
    report(label, f"{process.memory_info().rss / 1e6:.0f} MB")


def report_delay(label: str, votes: list["OpenVote"]) -> None:
    report(label, f"{measures.p99(measures.steady(votes)) * 1000:.0f} ms")


def report_deadlines() -> None:
    due = measures.make_due(spread, over_seconds=15)
    lateness = [at - due[pk] for pk, at in measures.timeouts_applied(due).items()]
    report("Timeout late, p99", f"{measures.p99(lateness):.2f} s")
    drop_backlog()
    due = measures.make_due(crowd, over_seconds=1)
    report_delay("Presses amid deadlines, p99", meanwhile)
    all_applied = max(measures.timeouts_applied(due).values()) - min(due.values())
    report("1,000 deadlines applied in", f"{all_applied:.1f} s")


if options.postgres:
    postgres = Postgres()
    atexit.register(postgres.close)
    os.environ["BENCHMARK_DATABASE_URL"] = postgres.create_database("benchmarks")

with telegram:
    set_up(TELEGRAM_API_URL=telegram.url, TELEGRAM_BOT_TOKEN=telegram.token)

    from django.db import connection

    from benchmarks.load import measures
    from games.models import Game, MoveEntry
    from telegram_bot.models import Delivery
    from tests.support.bot.live_games import OpenVote, cast_most_votes, open_votes

    fresh = iter(open_votes(telegram, live_games))
    # The stand-in holds 70,000 people, and a pause to collect garbage would count against the bot.
    gc.freeze()
    (warm_up,) = take(1)
    bursts = [take(BURST_GROUPS) for _ in range(BURSTS)]
    if not options.burst:
        trickle, spread, crowd, meanwhile = take(1000), take(300), take(1000), take(400)
        cast_most_votes(spread + crowd)
    print(f"{connection.display_name}, {live_games:,} live games")

    # The apps take turns, so that the machine's moods fall on all alike. A bare app stores nothing,
    # so the same presses serve for each, and then for ours.
    rates, bare_rates = [], defaultdict(lambda: defaultdict(list))
    for votes in bursts:
        for transport, numbers in CONCURRENCY.items():
            for at_once in numbers[:1] if options.burst else numbers:
                with bare_app(transport, at_once):
                    bare_rates[transport][at_once].append(measures.burst(telegram, votes))
        with running("manage.py", "serve"):
            rates.append(stored_burst(votes))

    report("Votes stored a second", describe(rates))
    for transport, tried in bare_rates.items():
        at_once, best = max(tried.items(), key=lambda each: median(each[1]))
        ratio = median(rates) / median(best)
        report(f"Bare, {transport}, {at_once} at once", f"{describe(best)}; ours {ratio:.2f} times")
        if not options.burst:
            with bare_app(transport, at_once):
                report_delay("  its press to answer, p99", trickle)

    if not options.burst:
        with running("manage.py", "serve") as serve:
            report_memory("Memory at the start", serve)
            report_delay("Press to answer, p99", trickle)
            drop_backlog()
            report_deadlines()
            report_memory("Memory at the end", serve)
