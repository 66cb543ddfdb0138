"""The benchmarks of speed, on SQLite and a throwaway PostgreSQL. Name some to run only those."""

import os
import subprocess
import sys
from contextlib import closing

from tests.support.stack.servers import Postgres

ON_BOTH = ("load", "bot.press_cost", "admin_pages", "page_flood", "leagues", "table")
ON_SQLITE = (
    *("bot.messages", "bot.lobby", "bot.joining", "bot.sharing", "bot.commands"),
    *("bot.lesson", "replay", "uploads"),
)
MODULES = {module.removeprefix("bot."): module for module in (*ON_BOTH, *ON_SQLITE)}

with closing(Postgres()) as postgres:
    server = postgres.create_database("benchmarks")
    for name in sys.argv[1:] or MODULES:
        module = MODULES.get(name, name)
        for url in ("", server) if module in ON_BOTH else ("",):
            print(f"\n== {name}, on {'PostgreSQL' if url else 'SQLite'}", flush=True)
            environment = {**os.environ, "BENCHMARK_DATABASE_URL": url}
            subprocess.run(
                [sys.executable, "-m", f"benchmarks.{module}"], env=environment, check=True
            )
