"""Neither command may touch the database, so no test here is given one."""

import gzip
import json
import sys
from datetime import UTC, datetime

import msgspec
import pytest
from django.core.management import CommandError, call_command

from games.inference.learning import weights_file
from games.inference.learning.weights_file import WEIGHTS, load, shipped
from games.inference.review import verdict
from games.inference.suspicion.scoring import BLUEPRINT
from games.records.describing import describe
from games.records.format import SeatRecord
from tests.support.games.rules import random_game

GAMES = [random_game(seed)[-1] for seed in range(12)]


def record_line(number):
    game, moment = GAMES[number], datetime(2026, 1, 1, tzinfo=UTC)
    seats = tuple(
        SeatRecord(player=f"p{seat}", role=role) for seat, role in enumerate(game.deal.roles)
    )
    record = describe(game, id=f"g{number}", started=moment, finished=moment, seats=seats)
    return msgspec.json.encode(record) + b"\n"


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "games.jsonl"
    path.write_bytes(b"".join(map(record_line, range(len(GAMES)))))
    return path


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_analyze_prints_a_line_for_each_game(file, pack, capsys):
    file.write_bytes(pack(file.read_bytes()))
    call_command("analyze", file)
    printed = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert printed == [
        {"id": f"g{number}", "evil": list(evil), "merlin": merlin}
        for number, (evil, merlin) in enumerate(map(verdict, GAMES))
    ]
    assert {line["merlin"] is None for line in printed} == {True, False}


def test_analyze_names_a_bad_line_and_carries_on(file, capsys):
    file.write_bytes(record_line(0) + b"{oops\n" + record_line(1))
    with pytest.raises(CommandError, match="Refused lines: 1"):
        call_command("analyze", file)
    out, err = capsys.readouterr()
    assert [json.loads(line)["id"] for line in out.splitlines()] == ["g0", "g1"]
    assert err.startswith("Line 2: ")


@pytest.mark.parametrize("command", ["analyze", "fit_model"])
def test_a_missing_file_is_named(command, tmp_path):
    with pytest.raises(CommandError, match=r"Cannot read .*nowhere"):
        call_command(command, tmp_path / "nowhere")


def test_fit_model_saves_weights_that_the_model_can_use(file, tmp_path):
    # One game, since the loss is compiled for each number of players.
    file.write_bytes(record_line(0))
    call_command("fit_model", file, output=tmp_path / "mine.npz")
    network = load(BLUEPRINT, tmp_path / "mine.npz")
    assert all(len(verdict(game, network).evil) >= 2 for game in GAMES)
    assert {path.name for path in tmp_path.iterdir()} == {"games.jsonl", "mine.npz"}


@pytest.mark.parametrize("library", ["jax", "optax"])
def test_fit_model_names_the_extra_before_it_reads_the_file(library, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(CommandError, match=rf"needs {library}, .*pip install .*\[fit\]"):
        call_command("fit_model", tmp_path / "nowhere")


def test_analyze_says_why_the_weights_are_refused(file, monkeypatch):
    monkeypatch.setattr(weights_file, "WEIGHTS", file)
    shipped.cache_clear()
    with pytest.raises(CommandError, match="not a weights file"):
        call_command("analyze", file)


def test_a_few_games_do_not_replace_the_weights_in_use(file):
    before = WEIGHTS.read_bytes()
    with pytest.raises(CommandError, match="--output"):
        call_command("fit_model", file)
    assert WEIGHTS.read_bytes() == before


def test_fit_model_refuses_a_folder_before_it_fits(file, tmp_path):
    with pytest.raises(CommandError, match="is a folder"):
        call_command("fit_model", file, output=tmp_path)


def test_fit_model_names_a_place_that_it_cannot_write(file, tmp_path):
    with pytest.raises(CommandError, match=r"Cannot write .*nowhere"):
        call_command("fit_model", file, output=tmp_path / "nowhere" / "mine.npz")
