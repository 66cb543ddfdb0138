import json
from random import Random

import pytest

from games.models import Game, Group, MoveEntry, Notice, Player, Seat, Status, Vacancy
from games.models.setup import Setup
from games.services import moderation
from games.services.endings import conclude
from games.services.seating import lobby, substitutes
from games.stats.models import SeatSummary
from tests.support.games.records import exported, imported
from tests.support.games.rules import random_setup
from tests.support.games.stored import dealt_game, make_group, make_player, play_on

pytestmark = pytest.mark.django_db


def eventful_game(seed):
    """Played through the services, with namesakes, a pause and a substitute."""
    rng = Random(seed)
    size = rng.randint(5, 7)
    roles, options = random_setup(rng, size)
    players = [make_player(name) for name in ("Sam", "Sam", "=1+1", "آرش", *[None] * (size - 4))]
    loaded = dealt_game(players, setup=Setup(roles, options, rng.choice((0, 7200))), seed=seed)
    play_on(loaded, moves=9, seed=seed, timeouts=0.1)
    moderation.pause(loaded, by=players[0])
    moderation.resume(loaded, staff="root")
    seat, newcomer = loaded.seats[1], make_player("Late") if seed % 2 else None
    substitutes.give_up_seat(loaded, seat, Vacancy.LEFT)
    if newcomer:
        substitutes.volunteer(loaded, seat, newcomer)
    substitutes.accept(
        loaded, seat, by=loaded.seats[0].player, volunteer_id=newcomer and newcomer.pk
    )
    play_on(loaded, moves=12 if seed % 3 == 0 else 10_000, seed=seed, timeouts=0.05)
    if loaded.is_playing:
        conclude(loaded, Status.ABANDONED) if seed % 2 else moderation.cancel(loaded, by=players[2])
    return loaded


def everything():
    player = ("player__record_key", "player__name", "player__is_computer")
    columns = {
        Game: ("state", "status", "group__title", "host__record_key", "setup__turn_seconds",
               "setup__options", "created_at", "started_at", "finished_at"),
        Seat: (*player, "position", "name", "from_step", "until_step", "vacancy", "misses"),
        MoveEntry: ("step", "move", "at"),
        Notice: (*player, "kind", "step", "position", "staff", "at"),
        SeatSummary: (*player, "role", "won", "right_votes"),
    }  # fmt: skip
    return [
        sorted(map(repr, model.objects.values_list(*names))) for model, names in columns.items()
    ]


def test_export_then_import_on_an_empty_site_loses_nothing():
    for seed in range(9):
        eventful_game(seed)
    before, content = everything(), exported()
    assert set(Game.objects.values_list("status", flat=True)) == {
        "finished",
        "cancelled",
        "abandoned",
    }
    for model in (Game, Player, Group):
        model.objects.all().delete()
    assert imported(content) == (9, 0, [])
    assert everything() == before
    assert exported() == content


def test_export_then_import_on_the_same_site_stores_nothing_even_after_renames():
    for seed in range(3):
        eventful_game(seed)
    content = exported()
    Player.objects.update(name="Renamed")
    Group.objects.update(title="Renamed")
    before = everything()
    assert imported(content) == (0, 3, [])
    assert everything() == before


def test_live_games_and_lobbies_are_never_exported():
    play_on(dealt_game(), moves=20)
    lobby.open_lobby(group=make_group(), host=make_player())
    moderation.cancel(lobby.open_lobby(group=make_group(), host=make_player()))
    assert exported() == b""


def test_no_telegram_id_user_name_or_replay_address_is_exported():
    loaded = eventful_game(1)
    Group.objects.update(chat_id=-100777000777000)
    for player in Player.objects.all():
        player.telegram_id, player.username = 777000777000 + player.pk, "secret_handle"
        player.save()
    for secret in ("777000777", "secret_handle", loaded.game.replay_token):
        assert secret.encode() not in exported()


def test_a_private_chat_is_not_exported_as_a_group():
    play_on(dealt_game(group=Group.objects.create(title="Ann", chat_id=5, is_private=True)))
    assert "group" not in json.loads(exported())
