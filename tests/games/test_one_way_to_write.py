"""tests/support/game_writes.py watches every test. These show that it would notice."""

import re

import pytest

from games.models import Game
from tests.support.game_writes import ROOT
from tests.support.games.stored import dealt_game

pytestmark = pytest.mark.django_db


def run_as_a_service(code):
    loaded = dealt_game()
    names = {"Game": Game, "loaded": loaded, "game": loaded.game}
    exec(compile(code, ROOT / "games/services/new.py", "exec"), names)


@pytest.mark.parametrize(
    "code",
    [
        "game.save()",
        "game.group.games.update(paused=True)",
        "Game.objects.bulk_update([game], ['paused'])",
        "Game.objects.create(record_id='new')",
        "Game.objects.bulk_create([Game(record_id='new')])",
    ],
)
def test_no_other_module_may_write_a_game(code):
    with pytest.raises(AssertionError, match=r"services/new\.py writes a game"):
        run_as_a_service(code)


@pytest.mark.parametrize(
    "code", ["game.changed_at = None; loaded.save()", "Game.objects.mark_looked_at()"]
)
def test_a_loaded_game_and_the_named_updates_may(code):
    run_as_a_service(code)
    assert Game.objects.get().changed_at is None


def test_one_function_writes_all_that_follows_from_an_ending():
    callers = {
        str(path.relative_to(ROOT))
        for package in ("avalon_site", "games", "telegram_bot")
        for path in (ROOT / package).rglob("*.py")
        if re.search(r"(?<!def )\b(summarise|write_quest_history)\(", path.read_text())
    }
    assert callers == {"games/stats/aftermath.py"}
