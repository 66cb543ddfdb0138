"""The quest history of earlier games, written by real processes."""

import subprocess
from pathlib import Path

import pytest

from tests.support.stack.compose import settings_for
from tests.support.stack.database import query
from tests.support.stack.processes import Process

OLD_BACKUP = Path(__file__).parents[1] / "released/0.1.0/sqlite/site.backup"
GAMES = 600
AS_AFTER_AN_UPGRADE = f"""
from games.jobs.queuing import queue_needed
from games.models import Game, Vote
from games.simulation.sample_games import simulate_games
from tests.support.games.histories import unwrite_history
simulate_games({GAMES})
print(Vote.objects.count())
unwrite_history(Game.objects.all())
queue_needed()
"""


def count(url, model):
    return query(url, f"SELECT COUNT(*) FROM games_{model}")[0][0]


def test_a_site_restored_from_an_old_backup_writes_it_by_itself(start, telegram, new_database):
    url = new_database()
    start(f"avalon restore {OLD_BACKUP}", DATABASE_URL=url).succeed()
    assert count(url, "unwrittenhistory") > count(url, "vote") == 0
    site = start("avalon serve", DATABASE_URL=url, **settings_for(telegram))
    site.wait_for(lambda: not count(url, "unwrittenhistory"))
    assert count(url, "vote") > 0


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_two_runners_finish_what_a_killed_one_began(start, new_database, tmp_path, kind):
    settings = {"DATABASE_URL": (url := new_database(kind))}
    start("avalon migrate", **settings).succeed()
    shell = ["avalon", "shell", "-v0", "-c", AS_AFTER_AN_UPGRADE]
    votes = int(Process(shell, tmp_path, settings).succeed())

    def runner():
        # It ends by itself when its input closes.
        return Process(["avalon", "run_jobs"], tmp_path, settings, stdin=subprocess.PIPE)

    first = runner()
    first.wait_for(lambda: count(url, "vote"))
    first.stop()
    assert 0 < count(url, "unwrittenhistory") < GAMES
    # Rather than wait for its lease to run out.
    query(url, "UPDATE games_job SET held_until = NULL RETURNING id")
    assert [each.succeed() for each in [runner(), runner()]] == ["", ""]
    assert (count(url, "unwrittenhistory"), count(url, "vote")) == (0, votes)
    assert query(url, "SELECT state FROM games_job") == [("done",)]
