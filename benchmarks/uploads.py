"""What an organiser's worst requests and their jobs cost, and how long another writer waits.

An upload is timed with its preview and its confirming.
python -m benchmarks.uploads [WORD] runs those with that word in their name.
"""

import gzip
import multiprocessing
import resource
import sys
import time
from collections.abc import Callable
from functools import partial

from benchmarks.support.site import set_up

GAMES = 3_900


def measure(name: str, request: Callable[[], object], league: int) -> None:
    """The request and its jobs run in a process of their own, while this one takes the lock."""
    from django.db import connections, transaction

    from games.jobs.running import run_jobs
    from games.leagues.services.locks import lock_league

    def run() -> None:
        before, began = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.process_time()
        request()
        run_jobs()
        grown = (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1024
        print(f"{name:<36}{time.process_time() - began:>8.2f}{grown:>8.0f}", end="", flush=True)

    connections.close_all()
    (child := multiprocessing.get_context("fork").Process(target=run)).start()
    longest = 0.0
    while child.is_alive():
        began = time.perf_counter()
        with transaction.atomic():
            lock_league(league)
        longest = max(longest, time.perf_counter() - began)
        time.sleep(0.02)
    print(f"{longest:>10.2f}", flush=True)


def main(word: str = "") -> None:
    set_up()
    from django.core.files.uploadedfile import SimpleUploadedFile
    from django.test import Client

    from games.leagues.admin.page import season_url
    from games.leagues.links import standings_path
    from games.leagues.models import Season
    from tests.support.games import large_files
    from tests.support.games.jobs import report_after
    from tests.support.games.leagues import Club
    from tests.support.games.records import lines
    from tests.support.sheets import through_preview

    client = Client(HTTP_HOST="localhost")

    def organiser() -> Season:
        club = Club()
        client.force_login(club.user)
        client.get(season_url(club.season))
        return club.season

    def send_records(season: Season, content: bytes) -> None:
        sent = {"do": "upload", "file": SimpleUploadedFile("a", content)}
        report_after(client, client.post(season_url(season, "games"), sent))

    def void(season: Season) -> None:
        address = season_url(season, "game", season.results.earliest("at", "game").pk)
        client.post(address, {"do": "void", "reason": "Why not"})

    records = {
        "2,500 holders": lambda: [large_files.with_holders(2_500)],
        "1,500 passed leads": lambda: [large_files.with_passes(1_500)],
        "100 games of 50 holders": lambda: [
            large_files.with_holders(50, str(n)) for n in range(100)
        ],
        "20 games of 5,000 moves": lambda: [
            large_files.with_moves(5_000, str(n)) for n in range(20)
        ],
        f"{GAMES:,} games among strangers": lambda: map(large_files.among_strangers, range(GAMES)),
    }
    print(f"{'':<36}{'CPU s':>8}{'MB':>8}{'waited s':>10}")
    sheets = [("roster", name, make) for name, (make, _answer) in large_files.ROSTERS.items()]
    for rows in (30, 5_000):
        for kind, make in large_files.SHEETS.items():
            sheets.append((kind, f"{rows:,} rows", partial(make, rows)))
    for kind, name, make in sheets:
        if word in (name := f"{kind}: {name}"):
            season = organiser()
            measure(name, partial(through_preview, client, season, kind, make()), season.league_id)
    for name, games in records.items():
        if word in (name := f"records: {name}"):
            season, packed = organiser(), gzip.compress(lines(*games()))
            measure(name, partial(send_records, season, packed), season.league_id)
            if result := season.results.first():
                replay = f"/admin/games/game/{result.game_id}/replay/?view=1"
                measure("  a replay", partial(client.get, replay), season.league_id)
                measure("  voiding one", partial(void, season), season.league_id)
                standings = partial(client.get, standings_path(season))
                measure("  the standings", standings, season.league_id)


if __name__ == "__main__":
    main(*sys.argv[1:])
