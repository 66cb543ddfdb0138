import json
from collections import Counter
from io import StringIO

import pytest
from django.core.management import call_command

from games.models import Game, Player
from games.models.loaded_game import LoadedGame
from games.simulation.sample_games import simulate_games
from games.stats.careers import Career, best_players
from games.stats.models import GameSummary, SeatSummary
from games.stats.overview import Overview
from games.stats.rates import Rate
from tests.support.games import rules
from tests.support.games.histories import assassin_names, ended, three_fails
from tests.support.games.stored import make_player

pytestmark = pytest.mark.django_db


@pytest.fixture
def friends():
    """Three finished games, a cancelled one, and one with a computer."""
    friends = [make_player(name) for name in ("Ann", "Ben", "Cy", "Di", "Ed")]
    for state in (assassin_names(0), assassin_names(1), three_fails(), rules.new_game()):
        ended(state, friends)
    computer = Player.objects.create(name="Bors", is_computer=True, record_key="bors")
    ended(assassin_names(1), [*friends[:4], computer])
    return friends


def printed(*options):
    call_command("stats", *options, stdout=(out := StringIO()))
    return out.getvalue()


def test_totals_leave_out_cancelled_games_and_keep_computers_apart(friends):
    totals = json.loads(printed("--json"))
    expected = {"games": 3, "players": 5, "proposals": 9, "quests": 9, "good_wins": 1}
    assert totals.items() >= (expected | {"unfinished": 1}).items()
    assert +Counter(totals["endings"]) == {
        "assassin_hit": 1,
        "assassin_missed": 1,
        "three_fails": 1,
    }
    assert totals["with_computers"].items() >= {"games": 1, "players": 4}.items()
    assert printed().split()[:2] == ["Games", "3"]


def test_an_empty_site_has_a_zero_for_every_ending():
    assert list(json.loads(printed("--json"))["endings"].values()) == [0] * 6


def test_a_career_counts_sides_roles_and_the_assassination(friends):
    merlin, assassin = (Career(friends[seat], SeatSummary.objects.all()) for seat in (0, 3))
    assert (merlin.wins, merlin.apart) == (Rate(1, 3), Rate(1, 1))
    assert merlin.wins_by_side == {"good": Rate(1, 3), "evil": Rate()}
    assert merlin.found_as_merlin == assassin.hit_as_assassin == Rate(1, 2)
    assert assassin.wins_by_role == {"assassin": Rate(2, 3)}
    assert assassin.best_partners(5) == [(friends[4], Rate(2, 3))]


def test_the_best_players_have_the_most_wins(friends):
    best = best_players(SeatSummary.objects.all(), 3)
    assert [(player.name, wins.hits) for player, wins in best] == [("Di", 2), ("Ed", 2), ("Ann", 1)]


def test_win_rates_by_role_agree_with_the_games_themselves():
    simulate_games(150)
    loaded_games = LoadedGame.read_all(Game.objects.all())
    assert any(loaded.board.lancelots_swapped for loaded in loaded_games)
    expected = {}
    for loaded in loaded_games:
        for seat, role in enumerate(loaded.state.deal.roles):
            won = loaded.state.side(seat) is loaded.board.ending.winner
            expected[role] = expected.get(role, Rate()) + Rate(won, 1)
    overview = Overview(GameSummary.objects.all())
    assert overview.wins_by_role == expected
    assert sum(overview.good_wins_by_day().values(), Rate()) == overview.good_wins
    assert sum(overview.games_by_length().values()) == 150
