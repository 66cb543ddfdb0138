"""An import through the page, while the processes that do it come and go."""

import re
from signal import SIGTERM

import psutil
import pytest

from tests.stack.logging_in import create_admin, first_admin_path
from tests.support.games.records import lines, record
from tests.support.stack.database import query

GAMES = 2_000


def runner_of(parent):
    return parent.wait_for(lambda: psutil.Process(parent.pid).children())[0]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("on_celery", [False, True], ids=["child of the server", "celery"])
def test_an_import_survives_a_closed_tab_a_kill_and_a_restart(
    request, start, new_database, page, on_celery
):
    database = new_database("postgres" if on_celery else "sqlite")
    settings = {"DATABASE_URL": database}
    if on_celery:
        settings["REDIS_URL"] = request.getfixturevalue("redis").url
    site = parent = start("avalon serve", **settings)
    create_admin(page, site.url + first_admin_path(site))
    page.wait_for_url("**/admin/")
    if on_celery:
        start("celery -A avalon_site beat", **settings)
        parent = start("celery -A avalon_site worker", **settings)
        site.wait_for(lambda: site.answers("/healthz/celery"))
    assert not psutil.Process(parent.pid).children()

    def stored():
        return query(database, "SELECT count(*) FROM games_game")[0][0]

    def after_more_games():
        before = stored()
        parent.wait_for(lambda: stored() > before)
        return runner_of(parent)

    page.goto(f"{site.url}/admin/games/game/import/")
    content = lines(*(record(id=str(number)) for number in range(GAMES)))
    page.set_input_files("[name=file]", {"name": "a", "mimeType": "text/plain", "buffer": content})
    page.get_by_role("button", name="Import", exact=True).click()
    page.get_by_role("button", name="Import these games").click()
    page.wait_for_url(re.compile("/games/job/"))
    page.goto("about:blank")

    runner = after_more_games()
    assert runner.nice() >= 10
    assert parent.stop(SIGTERM) == 0
    assert has_ended(runner)
    assert query(database, "SELECT state, holder, crashes FROM games_job") == [("queued", "", 0)]

    parent.start()
    runner = after_more_games()
    parent.stop()
    psutil.wait_procs([runner], timeout=5)
    assert has_ended(runner)

    parent.start()
    after_more_games().kill()
    parent.stop()
    assert stored() < GAMES

    if on_celery:
        request.getfixturevalue("redis").wipe()
    parent.start()
    site.wait_for(site.answers)
    page.goto(f"{site.url}/admin/games/job/")
    page.get_by_role("link", name="Import games").click()
    page.get_by_text("Done. 2,000 stored, 0 already here, 0 refused.").wait_for(timeout=120_000)
    assert stored() == GAMES
    parent.wait_for(lambda: not psutil.Process(parent.pid).children())

    query(database, "UPDATE games_job SET ended_at = '2020-01-01' RETURNING id")
    parent.stop(SIGTERM)
    parent.start()
    parent.wait_for(lambda: not query(database, "SELECT id FROM games_job"))
    assert "Traceback" not in site.output + parent.output
