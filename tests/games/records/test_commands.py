import gzip
import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.models import Game
from tests.support.games.records import imported, lines, record

pytestmark = pytest.mark.django_db


def avalon(*words):
    call_command(*map(str, words), stdout=(printed := StringIO()))
    return printed.getvalue()


def test_an_import_with_a_refusal_stores_the_rest_and_exits_with_1(tmp_path, capsys):
    (file := tmp_path / "games").write_bytes(lines(record(winner="evil"), record()))
    with pytest.raises(CommandError) as stopped:
        call_command("import_games", file, "--source", "club")
    printed = capsys.readouterr()
    assert stopped.value.returncode == 1
    assert "Line 1: The record says that evil won" in printed.err
    assert printed.out == "Games: 1 stored, 0 already here, 1 refused.\n"
    assert Game.objects.get().source == "club"


@pytest.mark.parametrize("command", ["import_games", "export_games"])
def test_a_wrong_path_gets_a_plain_message(tmp_path, command):
    with pytest.raises(CommandError, match=r"games\.jsonl: No such file"):
        avalon(command, tmp_path / "nowhere/games.jsonl")


def test_an_export_goes_to_standard_output_or_a_file_packed_by_its_name(tmp_path):
    imported(lines(record()))
    avalon("export_games", file := tmp_path / "games.jsonl.gz")
    assert json.loads(avalon("export_games")) == record()
    assert json.loads(gzip.decompress(file.read_bytes())) == record()
    assert "0 stored, 1 already here" in avalon("import_games", file)


def test_an_export_that_fails_keeps_the_last_good_file(tmp_path):
    imported(lines(record()))
    Game.objects.update(state="damaged")
    (file := tmp_path / "games.jsonl").write_text("earlier")
    with pytest.raises(Exception, match="JSON"):
        avalon("export_games", file)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["earlier"]
