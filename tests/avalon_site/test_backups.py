import gzip
import io
import json
import signal
import threading
from collections import Counter
from datetime import time, timedelta
from importlib import import_module
from pathlib import Path

import msgspec
import pytest
from django.apps import apps
from django.contrib.auth.models import Permission, User
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations import RunPython

from avalon_site.backups import reading, writing
from avalon_site.backups.format import FIRST_RELEASE_MIGRATIONS, CannotRestore, tables_of
from avalon_site.backups.reading import BackupReader
from games.models import Game, Player
from tests.support.games.in_person import entered, sent_in
from tests.support.games.leagues import Club

FIRST_RELEASE = Path(__file__).parents[1] / "released/0.1.0/sqlite/site.backup"


def avalon(*words):
    call_command(*map(str, words), stdout=(said := io.StringIO()))
    return said.getvalue()


def everything():
    return {
        table: list(model._base_manager.order_by("pk").values())
        for table, model in tables_of(apps).items()
        if table != "games_restore"
    }


def lines_of(path):
    return gzip.decompress(path.read_bytes()).splitlines(keepends=True)


def rows_in(packed):
    lines = BackupReader(io.BytesIO(packed)).lines()
    return [(table, row) for table, rows in lines for row in rows]


@pytest.fixture(autouse=True)
def data_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path / "data"
    settings.DATA_DIR.mkdir()
    return settings.DATA_DIR


@pytest.fixture
def saved(transactional_db, tmp_path):
    Player.objects.create(name="Zoë «\n» 亚瑟 🗡", telegram_id=2**40)
    avalon("backup", tmp_path / "saved")
    return tmp_path / "saved"


@pytest.fixture
def refused(transactional_db, tmp_path, data_folder):
    """Restores these bytes over a site in use, sees that nothing changes, and returns the line."""

    def restore(packed):
        (tmp_path / "bad").write_bytes(packed)
        Player.objects.bulk_create(Player(record_key=f"later {number}") for number in range(3))
        before = everything()
        with pytest.raises(CommandError, match=r"^.*\. Nothing was changed\.$") as raised:
            avalon("restore", tmp_path / "bad", "--replace")
        assert everything() == before
        assert not list(data_folder.iterdir())
        assert Player.objects.create(record_key="next").pk > before["games_player"][-1]["id"]
        return str(raised.value)

    return restore


def test_a_restore_brings_back_every_row_exactly(bot, tmp_path):
    bot.party().start().play_out()
    User.objects.create_user("ann").user_permissions.add(Permission.objects.first())
    Player.objects.create(name='Zoë «\n\t» \\N "]}\\', night_starts=time(23, 30), reachable=False)
    Game.objects.update(time_left=timedelta(days=2, microseconds=7), reserved_for=["亚", 0.1, {}])
    before = everything()
    avalon("backup", tmp_path)
    bot.party().start()

    avalon("restore", next(tmp_path.glob("avalon-*.backup")), "--replace")

    assert everything() == before
    assert bot.party().start().game_id > before["games_game"][0]["id"]


def test_a_backup_sees_one_moment_and_holds_up_no_writer(transactional_db):
    def write():
        Player.objects.create(name="Late")
        connection.close()

    with writing.snapshot():
        assert not Game.objects.exists()
        writer = threading.Thread(target=write)
        writer.start()
        writer.join()
        assert not Player.objects.exists()
    assert Player.objects.exists()


def test_a_database_in_use_is_replaced_only_on_request(saved):
    Player.objects.create(name="Later", record_key="later")
    with pytest.raises(CommandError, match="add --replace"):
        avalon("restore", saved)
    assert Player.objects.count() == 2


def test_replacing_saves_the_site_first_and_says_how_to_go_back(saved, data_folder):
    Player.objects.create(name="Later", record_key="later")
    before = everything()

    said = avalon("restore", saved, "--replace")

    assert Player.objects.count() == 1
    (kept,) = data_folder.iterdir()
    assert kept.stat().st_mode & 0o777 == 0o600
    avalon(*said.partition("To go back: avalon ")[2].split())
    assert everything() == before
    assert len(list(data_folder.iterdir())) == 2


def test_nothing_is_replaced_that_cannot_be_saved(saved, refused, settings):
    settings.DATA_DIR /= "gone"
    assert "Cannot first save the site" in refused(saved.read_bytes())


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_sigterm_leaves_no_unfinished_file(saved, data_folder, monkeypatch, command):
    def lines():
        yield b"begun"
        assert list(data_folder.glob(".unfinished-*"))
        assert signal.getsignal(signal.SIGTERM) != signal.SIG_DFL
        signal.raise_signal(signal.SIGTERM)

    monkeypatch.setattr(writing, "_lines", lines)
    with pytest.raises(CommandError, match=r"[Ii]nterrupted"):
        avalon(command, *([data_folder] if command == "backup" else [saved, "--replace"]))
    assert not list(data_folder.iterdir())


def test_a_backup_overwrites_nothing(saved):
    with pytest.raises(CommandError, match="already exists"):
        avalon("backup", saved)
    with pytest.raises(CommandError, match="Cannot write"):
        avalon("backup", saved.parent / "no" / "folder")


def test_a_backup_cut_at_any_line_or_byte_is_refused(saved):
    lines, packed = lines_of(saved), saved.read_bytes()
    text = b"".join(lines).rstrip()
    for cut in (
        *(gzip.compress(b"".join(lines[:count])) for count in range(1, len(lines))),
        *(gzip.compress(text[:count]) for count in range(0, len(text), 13)),
        *(packed[:count] for count in range(len(packed))),
    ):
        with pytest.raises(CannotRestore):
            rows_in(cut)


def test_a_backup_of_the_first_release_is_refused_if_cut_before_its_log_in_records():
    lines = lines_of(FIRST_RELEASE)
    tables = list(json.loads(lines[0])["columns"])
    after = tables[tables.index(json.loads(lines[-1])["table"]) + 1 :]
    assert all(table.startswith(("django_session", "axes_")) for table in after)
    for count in range(1, len(lines)):
        with pytest.raises(CannotRestore, match="cut short"):
            rows_in(gzip.compress(b"".join(lines[:count])))


def test_an_interrupted_backup_of_the_first_release_changes_nothing(refused):
    assert "cut short" in refused(gzip.compress(b"".join(lines_of(FIRST_RELEASE)[:4])))


def test_a_backup_is_migrated_from_the_migrations_that_it_names(transactional_db, tmp_path):
    heading, *parts = map(json.loads, lines_of(FIRST_RELEASE))
    heading["migrations"] = FIRST_RELEASE_MIGRATIONS | {"axes": "0009_add_session_hash"}
    del heading["columns"]["axes_accessattemptexpiration"]
    counts = Counter(part["table"] for part in parts for _row in part["rows"])
    lines = (json.dumps(line) for line in (heading, *parts, {"end": counts}))
    (tmp_path / "older").write_bytes(gzip.compress("\n".join(lines).encode()))

    assert f"Games: {counts['games_game']}," in avalon("restore", tmp_path / "older")


def test_a_data_migration_runs_on_the_backup_and_never_on_the_site(refused, monkeypatch):
    def fail(apps, schema_editor):
        seen.append(Player.objects.filter(name="Kai").update(name="Renamed"))
        Player.objects.update(username="changed")
        raise KeyError("colour")

    seen, module = [], import_module("games.migrations.0003_keep_seats_on_offer")
    monkeypatch.setattr(module.Migration, "operations", [RunPython(fail)])
    assert "Cannot migrate this backup" in refused(FIRST_RELEASE.read_bytes())
    assert seen == [1]


@pytest.mark.parametrize("shift", range(0, 40, 3))
def test_rows_are_found_wherever_a_read_ends(shift):
    rows = [msgspec.json.encode([n, '"]},[\\', {"a": [[], {"]": "\\"}]}]) for n in range(30_000)]
    rows[0] = msgspec.json.encode(["x" * shift])
    line = b'{"table":"django_content_type","rows":[%b]}\n' % b",".join(rows)
    found = rows_in(gzip.compress(lines_of(FIRST_RELEASE)[0] + line * 2, 1))
    assert [row for _table, row in found] == rows * 2


def test_long_rows_make_short_lines_and_a_huge_row_comes_back(transactional_db, tmp_path):
    states = ['"' * 100_000] * 20 + ["x" * 70 * 2**20]
    for number, state in enumerate(states):
        Game.objects.create(record_id=number, status="finished", state=state)
    avalon("backup", tmp_path / "long")
    assert sorted(map(len, lines_of(tmp_path / "long")))[-2] < 2**20
    Game.objects.all().delete()

    avalon("restore", tmp_path / "long")

    assert list(Game.objects.order_by("pk").values_list("state", flat=True)) == states


def test_backup_and_restore_agree_on_the_longest_row(saved, tmp_path, monkeypatch):
    Game.objects.create(state="x" * 3 * 2**20)
    avalon("backup", tmp_path / "long")
    longest = max(len(row) for _table, row in rows_in((tmp_path / "long").read_bytes()))
    monkeypatch.setattr(reading, "LONGEST_ROW", longest)
    assert rows_in((tmp_path / "long").read_bytes())
    monkeypatch.setattr(writing, "LONGEST_ROW", longest - 1)
    with pytest.raises(CommandError, match="No backup was made: a row of games_game is over"):
        avalon("backup", tmp_path / "longer")
    assert {each.name for each in tmp_path.iterdir()} == {"data", "saved", "long"}


def with_heading(**changes):
    def spoil(packed):
        heading, rest = gzip.decompress(packed).split(b"\n", 1)
        return gzip.compress(json.dumps(json.loads(heading) | changes).encode() + b"\n" + rest)

    return spoil


def with_lines(change):
    return lambda packed: gzip.compress(b"".join(change(gzip.decompress(packed).splitlines(True))))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda packed: b"", "not a file as"),
        (lambda packed: b"SQLite format 3\0", "not a file as"),
        (lambda packed: gzip.compress(b'{"x":' + b"[" * 10**5), "not a file as"),
        (with_heading(made_at=5), "not a file as"),
        (lambda packed: packed[:-20], "cut short"),
        (with_lines(lambda lines: lines[:-1]), "cut short"),
        (lambda packed: packed[:-8] + bytes(8), "damaged"),
        (lambda packed: packed + packed, "damaged"),
        (with_lines(lambda lines: [*lines, lines[1]]), "goes on after its end mark"),
        (with_lines(lambda lines: [lines[0], *lines[2:]]), "it has 0 of the"),
        (with_lines(lambda lines: [*lines[:2], *lines[1:]]), "do not fit together"),
        (with_lines(lambda lines: [lines[0], b'{"table":"no","rows":[[]]}']), "no table no"),
        (with_lines(lambda lines: [*lines[:-1], b'{"end":{"a":[]}}']), "end mark is malformed"),
        (with_heading(columns={"games_game": ["colour"]}), "its columns are not"),
        (with_heading(migrations={"games": "0999_colours"}), "A newer release"),
    ],
)
def test_a_bad_file_is_refused_and_changes_nothing(saved, refused, spoil, cause):
    assert cause in refused(spoil(saved.read_bytes()))


@pytest.mark.parametrize(
    ("column", "value", "cause"),
    [
        ("games_game.setup", b"[" * 10**5 + b"]" * 10**5, "nested too deeply"),
        ("games_game.reserved_for", b"[" * 500 + b"]" * 500, "nested too deeply"),
        ("games_game.created_at", b"5", "games_game.created_at has a wrong value"),
        ("games_game.created_at", b'"2027-01-01T00:00:00"', "games_game.created_at"),
        ("games_game.created_at", b'"0001-01-01T00:00:00+05:00"', "games_game.created_at"),
        ("games_game.created_at", b"null", "games_game.created_at"),
        ("games_game.time_left", b'"P999999999D"', "games_game has a value that it cannot hold"),
        ("games_game.setup", b"[]", "games_game.setup"),
        ("games_game.paused", b'"no"', "games_game.paused"),
        ("games_game.state", b"{}", "games_game.state"),
        ("games_game.state", b'"{}"', "a live game cannot be read"),
        ("games_game.topic", b"1" * 30, "games_game.topic"),
        ("games_game.topic", b"1,2", "damaged"),
        ("games_game.announcements", b"-1", "do not fit together"),
        ("games_seat.game_id", b"999", "do not fit together"),
        ("games_player.name", b'"\xff"', "a row of games_player is malformed"),
        ("leagues_correction.points", b'"1e99"', "leagues_correction.points"),
    ],
    ids=lambda each: str(each)[:30],
)
def test_a_wrong_value_is_refused_and_changes_nothing(refused, column, value, cause):
    table, name = column.split(".")
    heading, *parts = map(msgspec.json.decode, lines_of(FIRST_RELEASE))
    row = next(part for part in parts if part["table"] == table)["rows"][-1]
    row[heading["columns"][table].index(name)] = msgspec.Raw(value)
    assert cause in refused(gzip.compress(msgspec.json.Encoder().encode_lines([heading, *parts])))


def test_results_in_person_come_back_with_those_that_wait(transactional_db, tmp_path):
    club = Club()
    entered(club, [*club.people[:4], "Pat"], roles=("merlin", None, None, None, None))
    sent_in(club.season, club.people)
    before = everything()
    avalon("backup", tmp_path / "saved")
    entered(club)
    avalon("restore", tmp_path / "saved", "--replace")
    after = everything()
    for table in ("leagues_submission", "leagues_result", "stats_seatsummary", "games_seat"):
        assert after[table] == before[table]
    assert Game.objects.get().scorecard == before["games_game"][0]["scorecard"]
