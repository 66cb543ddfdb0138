import hashlib
import json
from io import BytesIO

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from games.models import Game, Group, Kick, Player
from games.records.importing import import_games
from tests.support.games.records import FROZEN
from tests.support.schema import migrate_to_the_end

BEFORE = [("games", "0003_keep_seats_on_offer")]


@pytest.fixture
def old(transactional_db):
    yield MigrationExecutor(connection).migrate(BEFORE).apps.all_models["games"]
    migrate_to_the_end()


def test_chat_ids_that_were_no_chats_become_columns(old):
    for title, chat_id in (("club", -100), ("private", 7), ("forgotten", 2**62 + 3)):
        old["group"].objects.create(title=title, chat_id=chat_id)
    migrate_to_the_end()
    assert set(Group.objects.values_list("title", "chat_id", "is_private")) == {
        ("club", -100, False),
        ("private", 7, True),
        ("forgotten", None, True),
    }


def test_a_later_import_finds_the_club_of_an_earlier_one(old):
    digest = hashlib.sha256(b"pub\nThursdays").digest()
    club = old["group"].objects.create(
        title="Thursdays", chat_id=-(2**62) - int.from_bytes(digest[:7])
    )
    migrate_to_the_end()
    record = json.loads(FROZEN.read_text().splitlines()[0]) | {
        "group": "Thursdays",
        "source": "pub",
    }
    list(import_games(BytesIO(json.dumps(record).encode())))
    assert list(Group.objects.values_list("pk", "chat_id")) == [(club.pk, None)]
    assert Game.objects.get().group_id == club.pk


def test_a_game_with_a_negative_topic_stays_live_beside_the_other(old):
    group = old["group"].objects.create(title="club", chat_id=-100)
    old["game"].objects.create(group=group, record_id="a")
    old["game"].objects.create(group=group, record_id="b", topic=-2, displaced=True)
    migrate_to_the_end()
    games = Game.objects.order_by("pk").values_list("topic", "shares_topic", "status")
    assert list(games) == [(0, False, "lobby"), (0, True, "lobby")]


def test_only_those_who_were_erased_are_marked_as_forgotten(old):
    for pk, name, telegram_id in ((1, "#1", None), (2, "#2", 22), (3, "#1", None)):
        old["player"].objects.create(
            pk=pk, name=f"Former player {name}", telegram_id=telegram_id, record_key=pk
        )
    migrate_to_the_end()
    assert [player.pk for player in Player.objects.filter(is_forgotten=True)] == [1]


def test_a_seat_that_was_kicked_becomes_a_kick(old):
    ada, sam = (old["player"].objects.create(name=name, record_key=name) for name in ("Ada", "Sam"))
    game = old["game"].objects.create(record_id="a")
    old["seat"].objects.create(
        game=game, player=sam, position=2, vacancy="kicked", removal_asked_by=ada
    )
    old["notice"].objects.create(game=game, kind="seat_offered", step=4, position=2)
    migrate_to_the_end()
    kicks = Kick.objects.values_list("by__name", "player__name", "step", "holds")
    assert list(kicks) == [("Ada", "Sam", 4, False)]
