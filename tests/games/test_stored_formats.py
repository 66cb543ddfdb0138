"""stored-state.json is frozen: what a released version stored must open in every later one."""

import json
from pathlib import Path

import pytest
from django.core.management import call_command

from games.models import Game
from games.models.loaded_game import LoadedGame, encode_state
from games.models.setup import Setup
from games.records.checking import play_record
from games.replay.rebuilding import steps_of
from tests.support.games.finished import record_of

STORED = json.loads(Path(__file__).with_name("stored-state.json").read_text())


@pytest.mark.parametrize("which", ["live", "over"])
def test_a_stored_state_opens_whole(which):
    state = LoadedGame(Game(state=json.dumps(STORED[which])), []).state
    assert json.loads(encode_state(state)) == STORED[which]


def test_a_stored_game_still_replays_and_imports_to_the_same_end():
    final = LoadedGame(Game(state=json.dumps(STORED["over"])), []).state
    assert len(steps_of(final)) == final.board.step
    assert play_record(record_of(final)) == final


def test_a_stored_setup_opens_whole():
    assert Setup.from_stored(STORED["setup"]).options.two_fails == "never"


def test_the_migrations_match_the_models(db, capsys):
    call_command("makemigrations", "--check", "--dry-run")
    assert "No changes detected" in capsys.readouterr().out
