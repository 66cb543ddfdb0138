"""Games in the database, made and played through the services."""

from itertools import count
from random import Random
from unittest.mock import patch

from django.db import transaction

from games.models import Group
from games.models.setup import Setup
from games.rules.moves import TimeOut
from games.services import play
from games.services.people.players import remember_player
from games.services.seating import lobby
from tests.support.games.rules import random_move

_ids = count(1000)


def make_player(name=None):
    number = next(_ids)
    name = name or f"Guest{number}"
    return remember_player(telegram_id=number, name=name, username="", language="en")


def make_group(title="Friends"):
    return Group.objects.create(title=title, chat_id=-next(_ids))


@transaction.atomic
def dealt_game(players=5, *, group=None, setup=None, seed=0, topic=0):
    if isinstance(players, int):
        players = [make_player() for _ in range(players)]
    loaded = lobby.open_lobby(
        group=group or make_group(), topic=topic, host=players[0], setup=setup or Setup()
    )
    for player in players[1:]:
        lobby.join(loaded, player)
    with patch.object(lobby, "chance", Random(seed)):
        lobby.deal(loaded)
    loaded.save()
    return loaded


def let_steps_close(loaded):
    while loaded.is_closing:
        play.close_step(loaded)


def move_at_once(loaded, move):
    """Without the seconds that a slow game leaves for changing the last vote or card."""
    play.time_out(loaded) if isinstance(move, TimeOut) else play.make_move(loaded, move)
    let_steps_close(loaded)


@transaction.atomic
def play_on(loaded, *, moves=10_000, seed=0, timeouts=0.0):
    """Random moves, to the end unless `moves` runs out first."""
    rng = Random(seed)
    while loaded.is_playing and (moves := moves - 1) >= 0:
        move = random_move(loaded.state, rng, timeouts)
        move_at_once(loaded, move)
    loaded.save()
    return loaded
