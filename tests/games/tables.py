"""Games in the database, made and played through the services."""

from itertools import count
from random import Random
from unittest.mock import patch

from django.db import transaction

from games import lobby, play
from games.models import Group
from games.people import remember_player
from games.rules.moves import TimeOut
from games.setups import Setup
from tests.games.rules.playing import random_move

_ids = count(1000)


def make_player(name=None):
    number = next(_ids)
    name = name or f"Guest{number}"
    return remember_player(telegram_id=number, name=name, username="", language="en")


def make_group(title="Friends"):
    return Group.objects.create(title=title, chat_id=-next(_ids))


@transaction.atomic
def dealt_table(players=5, *, group=None, setup=None, seed=0, topic=0):
    if isinstance(players, int):
        players = [make_player() for _ in range(players)]
    table = lobby.open_lobby(
        group=group or make_group(), topic=topic, host=players[0], setup=setup or Setup()
    )
    for player in players[1:]:
        lobby.join(table, player)
    with patch.object(lobby, "chance", Random(seed)):
        lobby.start(table, by=players[0])
    table.save()
    return table


@transaction.atomic
def play_on(table, *, moves=10_000, seed=0, timeouts=0.0):
    """Random moves, to the end unless `moves` runs out first."""
    rng = Random(seed)
    while table.is_playing and (moves := moves - 1) >= 0:
        move = random_move(table.state, rng, timeouts)
        play.time_out(table) if isinstance(move, TimeOut) else play.make_move(table, move)
    table.save()
    return table
