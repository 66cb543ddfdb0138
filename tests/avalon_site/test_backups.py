import gzip
import io
import json
import threading

import pytest
from django.contrib.auth.models import Permission, User
from django.core.management import CommandError, call_command
from django.db import connection

from avalon_site import backups
from games.models import Game, Player


def avalon(*words):
    call_command(*map(str, words), stdout=io.StringIO())


def everything():
    return {
        table: list(model._base_manager.order_by("pk").values())
        for table, model in backups._models().items()
    }


@pytest.fixture
def saved(transactional_db, tmp_path):
    Player.objects.create(name="Zoë «\n» 亚瑟 🗡", telegram_id=2**40)
    avalon("backup", tmp_path / "saved")
    return tmp_path / "saved"


def test_a_restore_brings_back_every_row_exactly(bot, tmp_path):
    bot.party().start().play_out()
    User.objects.create_user("ann").user_permissions.add(Permission.objects.first())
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

    with backups._snapshot():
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


def test_a_backup_overwrites_nothing(saved):
    with pytest.raises(CommandError, match="already exists"):
        avalon("backup", saved)
    with pytest.raises(CommandError, match="Cannot write"):
        avalon("backup", saved.parent / "no" / "folder")


def of_another_version(packed):
    heading, rest = gzip.decompress(packed).split(b"\n", 1)
    changed = json.loads(heading)
    changed["columns"]["games_game"].append("colour")
    return gzip.compress(json.dumps(changed).encode() + b"\n" + rest)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda packed: b"", "not a file as"),
        (lambda packed: b"SQLite format 3\0", "not a file as"),
        (lambda packed: packed[:-20], "cut short"),
        (lambda packed: packed[:-8] + bytes(8), "damaged"),
        (lambda packed: packed + gzip.compress(b'{"table":"nope","rows":[]}\n'), "damaged"),
        (of_another_version, "Another version"),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(saved, spoil, cause):
    saved.write_bytes(spoil(saved.read_bytes()))
    Player.objects.create(name="Later", record_key="later")
    before = everything()

    with pytest.raises(CommandError, match=f"{cause}.*Nothing was changed"):
        avalon("restore", saved, "--replace")

    assert everything() == before
