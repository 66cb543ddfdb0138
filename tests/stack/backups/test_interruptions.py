"""Backups that are interrupted, or meet a restore, and files that unpack without end."""

import gzip
import os
import signal
import sys
from pathlib import Path

import psycopg
import pytest

from tests.support.stack.database import query
from tests.support.stack.processes import CHECKOUT, Process

FIRST_RELEASE = Path(__file__).parents[2] / "released/0.1.0/sqlite/site.backup"
SEATS = "SELECT count(*) FROM games_seat"


def after(statement):
    """Starts a command line. A preexec_fn could hang, once other tests have started threads."""
    becoming = "os.execvp(sys.argv[1], sys.argv[1:])"
    return [sys.executable, "-c", f"import os, resource, signal, sys; {statement}; {becoming}"]


@pytest.fixture
def url(start, new_database):
    url = new_database("postgresql")
    start(f"avalon restore {FIRST_RELEASE}", DATABASE_URL=url).succeed()
    return url


@pytest.mark.parametrize("trouble", ["Ctrl-C", "PostgreSQL restarts"])
def test_an_interrupted_backup_says_so_and_is_refused(start, url, postgres, tmp_path, trouble):
    # More than a pipe holds, so that the backup waits for its reader halfway.
    noise = "SELECT string_agg(md5(id || '-' || n), '') FROM generate_series(1, 3000) n"
    query(url, f"UPDATE games_game SET state = ({noise}) WHERE status = 'finished' RETURNING 1")
    seats = query(url, SEATS)
    os.mkfifo(tmp_path / "pipe")
    command = ["sh", "-c", 'exec "$@" > pipe', "sh", sys.executable, str(CHECKOUT / "manage.py")]
    # Tests that run in the background would pass on that Ctrl-C is ignored.
    heeding = after("signal.signal(signal.SIGINT, signal.SIG_DFL)")
    backup = Process([*heeding, *command, "backup", "-"], tmp_path, {"DATABASE_URL": url})
    with (tmp_path / "pipe").open("rb") as pipe:
        written = pipe.read(2**15)
        if trouble == "Ctrl-C":
            backup.signal(signal.SIGINT)
        else:
            postgres.crash_and_restart()
        written += pipe.read()

    assert backup.finish() == 1
    assert backup.output.startswith("CommandError: No backup was made")
    assert backup.output.count("\n") == 1
    with pytest.raises(EOFError):
        gzip.decompress(written)
    (tmp_path / "cut").write_bytes(written)
    restore = start("avalon restore --replace cut", DATABASE_URL=url)
    assert restore.finish() == 1
    assert "cut short" in restore.output
    assert query(url, SEATS) == seats


def test_a_backup_begun_during_a_restore_is_not_empty(start, url, tmp_path):
    with psycopg.connect(url) as restoring:
        restoring.execute("CREATE TEMPORARY TABLE kept AS TABLE games_seat")
        restoring.execute("TRUNCATE games_seat CASCADE; INSERT INTO games_seat TABLE kept")
        backup = start("avalon backup saved", DATABASE_URL=url)
        backup.wait_for(lambda: query(url, "SELECT 1 FROM pg_locks WHERE NOT granted"))
    backup.succeed()

    end_mark = gzip.decompress((tmp_path / "saved").read_bytes()).splitlines()[-1]
    assert b'"games_seat":%d,' % query(url, SEATS)[0] in end_mark


@pytest.mark.parametrize(
    ("opening", "filling"),
    [
        (b"", b"\n"),
        (b'{"table":"games_player","rows":[["', b"x"),
        (b'{"table":"games_player","rows":[[', b"[],"),
        (b'{"table":"games_player","rows":[', b"[],"),
    ],
)
def test_a_file_that_unpacks_to_gigabytes_is_refused_in_little_memory(tmp_path, opening, filling):
    heading = gzip.decompress(FIRST_RELEASE.read_bytes()).splitlines(keepends=True)[0]
    bomb = gzip.compress(heading + opening) + gzip.compress(filling * 2**22) * 1000
    (tmp_path / "bomb").write_bytes(bomb)

    limited = after("resource.setrlimit(resource.RLIMIT_DATA, (2**29, 2**29))")
    command = [sys.executable, str(CHECKOUT / "manage.py"), "restore", "bomb"]
    restore = Process([*limited, *command], tmp_path, {})

    assert restore.finish() == 1
    assert restore.output.startswith("CommandError: This backup is damaged")
    assert restore.output.count("\n") == 1
