import gc
import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from statistics import median

import psutil

from benchmarks.site import set_up
from telegram_standin import StandIn

LIVE_GAMES = int(os.environ.get("LIVE_GAMES", "10000"))
BURST_GROUPS, BURSTS = 200, 3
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
        time.sleep(2)
        yield psutil.Process(process.pid)
    finally:
        process.terminate()
        process.wait()


def drop_backlog() -> None:
    """Each measure starts with nothing left to say from the one before."""
    telegram.wait_until(lambda: not Game.objects.exclude(changed_at=None).exists(), timeout=120)
    Delivery.objects.all().delete()
    time.sleep(1.5)


with telegram:
    set_up(TELEGRAM_API_URL=telegram.url, TELEGRAM_BOT_TOKEN=telegram.token)

    from django.db import connection

    from games.models import Game, MoveEntry
    from telegram_bot.models import Delivery
    from tests.support.load import measures
    from tests.support.load.games import OpenVote, open_votes

    fresh = iter(open_votes(telegram, LIVE_GAMES))
    # The stand-in holds 70,000 people, and a pause to collect garbage would count against the bot.
    gc.freeze()

    def take(count: int) -> list[OpenVote]:
        return list(islice(fresh, count))

    (warm_up,) = take(1)
    bursts, trickle = [take(BURST_GROUPS) for _ in range(BURSTS)], take(1000)
    spread, crowd, meanwhile = take(300), take(1000), take(400)
    measures.cast_most_votes(spread + crowd)

    with running("-m", "benchmarks.load.baseline"):
        bare_rate = median(measures.burst(telegram, votes) for votes in bursts)
        bare_delay = measures.p99(measures.steady(trickle))

    with running("manage.py", "serve") as serve:
        memory, rates = [serve.memory_info().rss], []
        for votes in bursts:
            rates.append(measures.burst(telegram, votes))
            stored = MoveEntry.objects.filter(game__in=[vote.game_id for vote in votes]).count()
            assert stored == sum(len(vote.users) for vote in votes)
            drop_backlog()
        memory.append(serve.memory_info().rss)
        delay = measures.p99(measures.steady(trickle))
        drop_backlog()
        due = measures.make_due(spread, over_seconds=15)
        lateness = [at - due[pk] for pk, at in measures.timeouts_applied(due).items()]
        drop_backlog()
        due = measures.make_due(crowd, over_seconds=1)
        crowded_delay = measures.p99(measures.steady(meanwhile))
        all_applied = max(measures.timeouts_applied(due).values()) - min(due.values())
        memory.append(serve.memory_info().rss)

rate = median(rates)
print(f"{connection.display_name}, {LIVE_GAMES:,} live games")
print(f"Votes a second       {rate:.0f}; baseline {bare_rate:.0f}; {rate / bare_rate:.2f} times")
print(f"Press to answer, p99 {delay * 1000:.0f} ms; baseline {bare_delay * 1000:.0f} ms")
print(f"Timeout late, p99    {measures.p99(lateness):.2f} s")
print(f"1,000 deadlines      {all_applied:.1f} s; presses meanwhile {crowded_delay * 1000:.0f} ms")
print("Memory               " + ", ".join(f"{size / 1e6:.0f}" for size in memory) + " MB")
