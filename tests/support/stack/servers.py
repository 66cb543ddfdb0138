"""A PostgreSQL and a Redis of one's own, from the installed programs."""

import os
import shutil
import signal
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import psycopg
import redis

from tests.support.stack.processes import Process, free_port


def installed(program: str, package: str) -> str:
    # Debian keeps PostgreSQL's server programs off the PATH.
    folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    found = shutil.which(program, path=os.pathsep.join([os.environ["PATH"], *map(str, folders)]))
    if not found:
        raise RuntimeError(f"{program} was not found. Install {package}.")
    return found


class Postgres:
    def __init__(self, password: str = "throwaway", options: Sequence[str] = ()) -> None:
        initdb, server = (installed(name, "PostgreSQL") for name in ("initdb", "postgres"))
        self._folder = Path(tempfile.mkdtemp(prefix="avalon-postgres-"))
        (self._folder / "password").write_text(password)
        # PostgreSQL refuses to run as root.
        account: dict[str, Any] = {"user": "postgres"} if os.geteuid() == 0 else {}
        if account:
            shutil.chown(self._folder, "postgres")
        setup = "-D db -U avalon -E UTF8 -A scram-sha-256 --pwfile password --no-sync".split()  # noqa: SIM905
        Process([initdb, *setup], self._folder, {}, **account).succeed()
        self.port = free_port()
        self._address = f"postgres://avalon:{password}@127.0.0.1:{self.port}"
        where = ["-D", "db", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        self.process = Process([server, *where, *options], self._folder, {}, **account)
        self.process.wait_for(self._is_ready)

    def create_database(self, name: str) -> str:
        with psycopg.connect(f"{self._address}/postgres", autocommit=True) as connection:
            connection.execute(f'CREATE DATABASE "{name}"')
        return f"{self._address}/{name}"

    def crash_and_restart(self) -> None:
        self.process.stop(signal.SIGQUIT)
        self.process.start()
        self.process.wait_for(self._is_ready)

    def close(self) -> None:
        self.process.stop(signal.SIGQUIT)
        shutil.rmtree(self._folder, ignore_errors=True)

    def _is_ready(self) -> bool:
        with suppress(psycopg.OperationalError), psycopg.connect(f"{self._address}/postgres"):
            return True
        return False


class Redis:
    def __init__(self, folder: Path, password: str = "", script: str = "exec redis-server") -> None:
        installed("redis-server", "Redis")
        self.port = free_port()
        self.url = f"redis://:{password}@127.0.0.1:{self.port}/0".replace("//:@", "//")
        script += f" --bind 127.0.0.1 --port {self.port}"
        self.process = Process(["sh", "-c", script], folder, {})
        self.process.wait_for(self._is_ready)

    def wipe(self) -> None:
        with redis.Redis.from_url(self.url) as client:
            client.flushall()

    def crash_and_restart(self) -> None:
        self.process.stop()
        self.process.start()
        self.process.wait_for(self._is_ready)

    def close(self) -> None:
        self.process.stop()

    def _is_ready(self) -> bool:
        with suppress(redis.ConnectionError), redis.Redis.from_url(self.url) as client:
            return bool(client.ping())
        return False
