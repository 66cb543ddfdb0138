"""Presses under `avalon serve`, alone and while 250 clients keep asking for one public page."""

import gc
import os
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median, quantiles

from benchmarks.support.site import set_up
from telegram_standin import StandIn
from tests.support.stack.processes import Process

CLIENTS, PRESSES, ROUNDS = 250, 40, 3
# With no delay on the wire, all of a press's time is the bot's own: the hardest comparison.
telegram = StandIn(limits=None, latency=float(os.environ.get("LATENCY", "0")), answer_within=150)


def press_times(dice: Random) -> list[float]:
    presses = []
    for _ in range(PRESSES):
        time.sleep(dice.expovariate(10))
        user, message = next(ballots)
        presses.append(user.press(message, "Approve"))
    return delays(presses)


def dashboard_time() -> float:
    started = time.monotonic()
    site.get("/admin/", Cookie=admin_cookie).raise_for_status()
    return time.monotonic() - started


def compare(quiet: list[float], flooded: list[float]) -> str:
    pairs = {
        "median": (median(quiet), median(flooded)),
        "p95": (quantiles(quiet, n=20)[-1], quantiles(flooded, n=20)[-1]),
    }
    return "; ".join(
        f"{name} {usual * 1000:.0f} to {now * 1000:.0f} ms, {now / usual:.1f} times"
        for name, (usual, now) in pairs.items()
    )


with telegram, tempfile.TemporaryDirectory() as folder:
    set_up(TELEGRAM_API_URL=telegram.url, TELEGRAM_BOT_TOKEN=telegram.token)

    from django.contrib.auth.models import User
    from django.db import connection
    from django.test import Client
    from django.urls import reverse

    from benchmarks.load.measures import delays
    from games.leagues.demo import build_demo_league
    from games.leagues.links import standings_path
    from games.simulation.sample_games import simulate_games
    from tests.support.bot.live_games import open_votes

    club = simulate_games(100)[0]
    club.games.filter(pk=club.games.earliest("pk").pk).update(replay_token="shared")
    pages = {
        "replay": reverse("replay", args=["shared"]),
        "standings": standings_path(build_demo_league(club).seasons.latest("starts_at")),
        "kit": "/kit/sheets/",
        "log-in": "/admin/login/",
        "health": "/healthz",
    }
    browser = Client()
    browser.force_login(User.objects.create_superuser("admin"))
    admin_cookie = f"sessionid={browser.cookies['sessionid'].value}"
    # One of seven votes never ends a step, so every press costs the same.
    votes = open_votes(telegram, 300)
    ballots = cycle([(vote.users[seat], vote.message) for seat in range(6) for vote in votes])
    gc.freeze()

    shared = ("AVALON_DATA_DIR", "DATABASE_URL", "TELEGRAM_API_URL", "TELEGRAM_BOT_TOKEN")
    site = Process(["avalon", "serve"], Path(folder), {name: os.environ[name] for name in shared})
    try:
        site.wait_for(lambda: "is running" in site.output)
        dice = Random(0)
        press_times(dice)
        dashboard_time()
        print(f"{connection.display_name}; the dashboard alone {dashboard_time():.2f} s")
        for name in sys.argv[1:] or pages:
            site.get(pages[name]).raise_for_status()
            quiet, flooded, dashboard, answers = [], [], [], []
            # In turns, so that whatever else the machine does falls on both alike.
            for _ in range(ROUNDS):
                quiet += press_times(dice)
                command = ["-m", "tests.support.stack.crowd", site.url + pages[name], str(CLIENTS)]
                crowd = Process([sys.executable, *command], Path(folder), {})
                try:
                    crowd.wait_for(lambda: "asking" in crowd.output)  # noqa: B023
                    flooded += press_times(dice)
                    dashboard.append(dashboard_time())
                finally:
                    crowd.stop()
                answers += crowd.output.split()[1:]
                site.get(pages[name])
            served = answers.count("200")
            print(
                f"{name:10}{compare(quiet, flooded)}; dashboard {median(dashboard):.2f} s; "
                f"{served} pages served, {len(answers) - served} not",
                flush=True,
            )
    finally:
        site.stop()
