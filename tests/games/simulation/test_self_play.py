"""`avalon self_play`. A test without the mark cannot reach the database."""

import gzip
import json
from io import StringIO
from itertools import count
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command

from games.management import progress
from games.models import Player
from games.rules.board import Claim
from games.rules.deal import Options, build_deck
from games.simulation import computer_games
from tests.support.games.records import exported, imported, read


def avalon(*words):
    printed = SimpleNamespace(stdout=StringIO(), stderr=StringIO())
    call_command(*map(str, words), **vars(printed))
    return printed.stdout.getvalue(), printed.stderr.getvalue()


def self_play(arguments, file="-"):
    return avalon("self_play", *f"--size 5 --games 2 {arguments}".split(), file)


def records(arguments):
    return self_play(arguments)[0].encode()


@pytest.fixture
def breaking(monkeypatch):
    """Makes the game with that number, from 0, raise instead of being played."""

    def at(number, error):
        play_game, numbers = computer_games.play_game, count()

        def play(*args, **kwargs):
            if next(numbers) == number:
                raise error
            return play_game(*args, **kwargs)

        monkeypatch.setattr(computer_games, "play_game", play)

    return at


def test_it_writes_the_games_asked_for_and_analyze_reads_them(tmp_path):
    file = tmp_path / "games.jsonl.gz"
    said, notes = self_play("--size 7 --games 3 --options lady,excalibur --level Easy", file)
    assert said == f"Games: 3 written to {file}.\n"
    assert "Morgana, Oberon; Lady of the Lake; Excalibur." in notes
    games = read(gzip.decompress(file.read_bytes()))
    assert {(game.state.board.deck, game.state.board.options) for game in games} == {
        (build_deck(7, None), Options(lady=True, excalibur=True))
    }
    assert {game.record.computer_level for game in games} == {"easy"}
    analysed = [json.loads(line)["id"] for line in avalon("analyze", file)[0].splitlines()]
    assert analysed == [game.record.id for game in games]


def test_the_same_seed_gives_the_same_games_and_a_drawn_seed_is_shown():
    games, notes = self_play("")
    seed = int(notes.partition("seed ")[2].partition(":")[0])
    assert self_play(f"--seed {seed}")[0] == games


@pytest.mark.django_db
def test_files_import_side_by_side_with_their_claims_and_only_as_computers():
    others = ("--seed 2", "--size 6", "--options lady", "--options lovers", "--level easy")
    files = [records(f"--seed 1 {each}") for each in ("", *others)]
    assert [imported(each) for each in files] == [(2, 0, [])] * 6
    assert imported(files[0]) == (0, 2, [])
    assert not Player.objects.filter(is_computer=False).exists()
    totals = json.loads(avalon("stats", "--json")[0])
    assert (totals["games"], totals["players"], totals["with_computers"]["games"]) == (0, 0, 12)
    assert exported() == b"".join(files)


def test_what_computers_say_is_in_their_records(monkeypatch):
    def say_merlin(view, rng, level):
        is_first = not view.board.claims
        return Claim(view.board.step, view.me.seat, 0, "merlin") if is_first else None

    monkeypatch.setattr(computer_games, "choose_claim", say_merlin)
    said = [[claim.role for claim in game.state.board.claims] for game in read(records("--seed 1"))]
    assert said == [["merlin"]] * 2


def test_a_long_run_shows_a_bar(monkeypatch):
    monkeypatch.setattr(progress, "time", SimpleNamespace(monotonic=count(step=10).__next__))
    assert f"[{'#' * 15}{'-' * 15}]  50% 1 of 2 games" in self_play("--seed 1")[1]


@pytest.mark.parametrize(
    ("arguments", "file", "complaint"),
    [
        ("--size 4", "games", "choose from 5, 6"),
        ("--games 0", "games", "from 1 to 1,000,000"),
        ("--seed -1", "games", "--seed is from 0"),
        ("--level hard", "games", "easy.*strong"),
        ("--options ladle", "games", "'ladle'.\nOptions: lady"),
        ("--options balanced,oberon", "games", "2 Evil seats. It fits --size 7 and up.\nOptions"),
        ("", "nowhere/games", "No such file"),
        ("", ".", "Is a directory"),
    ],
)
def test_a_mistake_is_told_before_the_first_game(tmp_path, breaking, arguments, file, complaint):
    breaking(0, AssertionError("A game was played."))
    with pytest.raises(CommandError, match=complaint):
        self_play(arguments, tmp_path / file)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("error", "complaint"),
    [(KeyboardInterrupt(), "Stopped"), (OSError(28, "No space left"), "No space left")],
)
def test_a_file_is_replaced_only_by_a_whole_run(tmp_path, breaking, error, complaint):
    (file := tmp_path / "games.jsonl").write_text("earlier")
    breaking(1, error)
    with pytest.raises(CommandError, match=complaint):
        self_play("--seed 1", file)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["earlier"]
    self_play("--seed 1", file)
    assert len(read(file.read_bytes())) == 2
