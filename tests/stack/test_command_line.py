import re
import signal
import tomllib

import pytest
from django.core.management import get_commands

from avalon_site.cli import HELP
from tests.support.stack.database import query
from tests.support.stack.processes import CHECKOUT, free_port

WRONG = {"PORT": "eighty", "DATABASE_URL": "mysql://x/y", "AVALON_DATA_DIR": "/dev/null/data"}
RECORDS = CHECKOUT / "tests/games/records/format-1.jsonl"
NEED_THE_DATABASE = [
    "admin_link",
    "stats",
    "export_games",
    f"import_games {RECORDS}",
    "health bot",
    "backup",
]


def refusal(process):
    assert process.finish() == 1
    [line] = process.output.splitlines()
    return line


@pytest.mark.parametrize("asked", ["--version", "version", "serve --version"])
def test_the_version_is_ours(start, asked):
    version = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["version"]
    assert start(f"avalon {asked}", **WRONG).succeed() == f"avalon {version}\n"


@pytest.mark.parametrize("asked", ["", "help", "--help", "-h"])
def test_help_needs_no_settings(start, asked):
    assert start(f"avalon {asked}", **WRONG).succeed() == f"{HELP}\n"


@pytest.mark.parametrize(
    ("asked", "shown"),
    [("help serve", "--or-demo"), ("serve --help", "--or-demo"), ("help --all", "createsuperuser")],
)
def test_nor_does_help_on_a_command(start, tmp_path, asked, shown):
    (tmp_path / ".env").write_text("PORT=8000\n", encoding="utf-16")
    assert shown in start(f"avalon {asked}", **WRONG).succeed()


def test_help_lists_every_command_that_an_operator_runs():
    ours = {name for name, app in get_commands().items() if re.match("avalon|games|telegram", app)}
    listed = set(re.findall(r"^  (\w+)", HELP, re.MULTILINE))
    assert ours - listed == {"make_secrets", "run_jobs", "update_translations"}


@pytest.mark.parametrize("command", NEED_THE_DATABASE)
def test_before_the_first_start_a_command_says_what_to_run(start, command):
    assert "Run `avalon migrate`" in refusal(start(f"avalon {command}"))


@pytest.mark.parametrize("command", [*NEED_THE_DATABASE, "migrate"])
def test_with_the_database_away_a_command_says_so(start, command):
    url = f"postgres://avalon:hunter2@127.0.0.1:{free_port()}/avalon"
    line = refusal(start(f"avalon {command}", DATABASE_URL=url))
    assert "Cannot open the database" in line
    assert "hunter2" not in line


def test_a_damaged_database_is_named(start, new_database):
    database = new_database()
    start("avalon migrate", DATABASE_URL=database).succeed()
    query(database, "DROP TABLE access_loginlink")
    assert "no such table" in refusal(start("avalon admin_link", DATABASE_URL=database))


@pytest.mark.parametrize("command", ["migrate -v0", "serve"])
def test_a_migration_that_fails_names_its_cause(start, migrated, command):
    query(migrated, "DELETE FROM django_migrations WHERE app = 'sessions'")
    line = refusal(start(f"avalon {command}", DATABASE_URL=migrated))
    assert 'Cannot migrate the database: table "django_session" already exists' in line


def test_nothing_works_on_the_database_of_a_later_release(start, migrated):
    query(migrated, "INSERT INTO django_migrations VALUES (999, 'games', '0999_x', '2030-01-01')")
    for command in ("migrate", "admin_link", "stats", "export_games", f"import_games {RECORDS}"):
        assert "later release" in refusal(start(f"avalon {command}", DATABASE_URL=migrated))
    redis = f"redis://127.0.0.1:{free_port()}"
    worker = start("celery -A avalon_site worker", DATABASE_URL=migrated, REDIS_URL=redis)
    assert worker.finish() == 1
    assert "later release" in worker.output


def test_a_command_that_is_told_to_stop_leaves_nothing_half_written(start, tmp_path):
    (folder := tmp_path / "out").mkdir()
    playing = start("avalon self_play out/games.jsonl --games 5000")
    playing.wait_for(lambda: list(folder.glob("*/games.jsonl")))
    assert playing.stop(signal.SIGTERM) == 1
    assert "No file was changed" in playing.output
    assert not list(folder.iterdir())
