"""Backing up and restoring a database that another release left."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from tests.support.stack.database import query

RELEASED = Path(__file__).parents[2] / "released/0.1.0"
BACKUP = RELEASED / "sqlite/site.backup"
FACTS = ("SELECT app, name FROM django_migrations", "SELECT * FROM games_game")


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request, new_database):
    """As release 0.1.0 left it."""
    url = new_database(request.param)
    script = gzip.decompress((RELEASED / request.param / "database.sql.gz").read_bytes()).decode()
    if request.param == "sqlite":
        with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as file:
            file.executescript(script)
    else:
        with psycopg.connect(url) as server:
            server.execute(script)
    return url


@pytest.fixture
def refusal(start, url):
    def of(command):
        before = [query(url, each) for each in FACTS]
        process = start(command, DATABASE_URL=url)
        assert process.finish() == 1
        assert [query(url, each) for each in FACTS] == before
        [line] = process.output.splitlines()
        return line

    return of


def lines_of(path):
    return [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]


def test_a_refused_restore_migrates_nothing(refusal, tmp_path):
    # That is said before the backup is unpacked, and so before its end is missed.
    (tmp_path / "cut").write_bytes(BACKUP.read_bytes()[: BACKUP.stat().st_size // 2])
    assert "in use" in refusal("avalon restore cut")
    heading, *parts = lines_of(BACKUP)
    state = heading["columns"]["games_game"].index("state")
    for part in parts:
        for row in part["rows"] if part["table"] == "games_game" else ():
            row[state] = row[state] and '{"phase": 5}'
    spoilt = "\n".join(map(json.dumps, [heading, *parts]))
    (tmp_path / "spoilt").write_bytes(gzip.compress(spoilt.encode()))
    # This one is found out last of all, with the database already migrated.
    assert "live game cannot be read. Nothing was" in refusal("avalon restore --replace spoilt")


def test_an_earlier_site_is_saved_before_it_is_migrated(start, url, tmp_path):
    before = [query(url, each) for each in FACTS]
    start("avalon backup saved", DATABASE_URL=url).succeed()
    assert [query(url, each) for each in FACTS] == before

    said = start("avalon restore --replace saved", DATABASE_URL=url).succeed()

    assert f"Games: {len(before[1])}," in said
    assert len(query(url, FACTS[0])) > len(before[0])
    [replaced] = tmp_path.glob("data/replaced-*")
    heading, *parts = lines_of(replaced)
    assert parts == lines_of(tmp_path / "saved")[1:]
    assert heading["columns"] == lines_of(BACKUP)[0]["columns"]


def test_a_later_site_is_refused_by_all(refusal, url, tmp_path):
    later = "(999, 'games', '0999_colours', '2030-01-01')"
    query(url, f"INSERT INTO django_migrations (id, app, name, applied) VALUES {later} RETURNING 1")
    for command in ("backup", f"restore {BACKUP}", f"restore --replace {BACKUP}", "serve", "web"):
        assert "later release. Upgrade again, or restore" in refusal(f"avalon {command}")
    assert not list(tmp_path.rglob("*.backup"))


def test_two_can_migrate_it_at_once(start, url):
    for process in [start("avalon migrate", DATABASE_URL=url) for _each in range(2)]:
        process.succeed()
    applied = query(url, FACTS[0])
    assert len(applied) == len(set(applied))
    assert ("stats", "0004_awards") in applied


def test_a_new_database_has_nothing_to_back_up(start):
    backup = start("avalon backup")
    assert backup.finish() == 1
    assert "is new, with nothing to back up." in backup.output
    assert backup.output.count("\n") == 1
