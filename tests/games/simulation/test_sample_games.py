from random import Random
from statistics import mean

import pytest

from games.models import Game, Group, Player, Seat
from games.rules.board import Voted
from games.rules.roles import Side
from games.simulation import sample_games
from games.simulation.sample_games import simulate_games, simulated_state
from games.stats.models import GameSummary
from tests.support.games.records import exported, imported


def test_simulated_games_go_roughly_as_peoples_do():
    rng = Random(1)
    boards = [simulated_state(rng).board for _ in range(800)]
    assert 0.40 < mean(board.ending.winner is Side.GOOD for board in boards) < 0.48
    assert 6.5 < mean(sum(isinstance(e, Voted) for e in board.history) for board in boards) < 7.6
    assert {board.size for board in boards} == {5, 6, 7, 8, 9, 10}


@pytest.mark.django_db
def test_a_simulation_stores_varied_games_that_the_importer_accepts():
    groups = simulate_games(250, seed=1, groups=3, players=30)
    assert (len(groups), Player.objects.count(), GameSummary.objects.count()) == (3, 30, 250)
    assert len(Game.objects.dates("finished_at", "month")) >= 7
    assert Seat.objects.exclude(until_step=None).exists()
    assert GameSummary.objects.filter(timeouts__gt=0).exists()
    assert imported(exported()) == (0, 250, [])


@pytest.mark.django_db
def test_a_second_simulation_adds_games_among_the_same_people(monkeypatch):
    monkeypatch.setattr(sample_games, "POOL", 5)
    for _ in range(2):
        simulate_games(20, groups=1, players=11)
    assert (Game.objects.count(), Group.objects.count(), Player.objects.count()) == (40, 1, 11)
