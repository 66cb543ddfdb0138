import pytest

from games.leagues.demo import build_demo_league
from games.leagues.models import News
from games.leagues.services.standings import standings_of
from games.simulation.sample_games import simulate_games

pytestmark = pytest.mark.django_db


def test_the_demo_league_has_a_closed_season_and_an_open_one():
    (group,) = simulate_games(12, groups=1, players=14)
    league = build_demo_league(group)
    assert [season.is_closed for season in league.seasons.all()] == [False, True]
    assert all(standings_of(season)[0].score > 0 for season in league.seasons.all())
    assert build_demo_league(group) == league
    assert not News.objects.exists()
