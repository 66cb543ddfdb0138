"""The benchmarks of speed, on SQLite and a throwaway PostgreSQL. Name some to run only those."""

import os
import subprocess
import sys
from contextlib import closing

from tests.support.stack.servers import Postgres

ON_BOTH = ("load", "press_cost", "admin_pages", "page_flood", "leagues")
ON_SQLITE = ("messages", "sharing", "commands", "replay", "uploads")

with closing(Postgres()) as postgres:
    server = postgres.create_database("benchmarks")
    for name in sys.argv[1:] or (*ON_BOTH, *ON_SQLITE):
        for url in ("", server) if name in ON_BOTH else ("",):
            print(f"\n== {name}, on {'PostgreSQL' if url else 'SQLite'}", flush=True)
            environment = {**os.environ, "BENCHMARK_DATABASE_URL": url}
            subprocess.run(
                [sys.executable, "-m", f"benchmarks.{name}"], env=environment, check=True
            )
