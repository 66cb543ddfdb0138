import pytest

from games.leagues.scoring.outcome import Outcome, Participant
from games.leagues.scoring.rating import Ratings
from games.rules.roles import Side
from tests.support.games.leagues import Club


def game(winner, first=0):
    participants = tuple(
        Participant(first + n, Side.GOOD if n < 3 else Side.EVIL) for n in range(5)
    )
    return Outcome(("servant",) * 5, winner, participants)


def test_between_equals_the_side_that_wins_less_often_gains_more():
    good_chance = 1 / (1 + 10 ** (33 / 400))
    assert Ratings().learn(game(Side.GOOD))[0] == pytest.approx(8 * (1 - good_chance))
    assert Ratings().learn(game(Side.EVIL))[4] == pytest.approx(8 * good_chance)


def test_a_league_where_good_wins_three_in_four_learns_that():
    ratings = Ratings()
    for number in range(4000):
        ratings.learn(game(Side.GOOD if number % 4 else Side.EVIL, first=5 * number))
    assert ratings.chance_of_good(game(None, first=-5)) == pytest.approx(0.75, abs=0.01)


@pytest.mark.django_db
def test_a_rating_is_provisional_until_the_twentieth_game():
    club = Club()
    for seed in range(20):
        assert all(standing.provisional for standing in club.standings.values())
        club.game(seed=seed)
    assert not any(standing.provisional for standing in club.standings.values())
