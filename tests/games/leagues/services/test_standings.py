from datetime import timedelta

import pytest
from django.db.models import Sum
from django.utils import timezone

from games.leagues.models import Credit, Season
from games.leagues.services import closing, seasons
from games.leagues.services.people import entries
from games.leagues.services.results import corrections
from games.leagues.services.results.rescoring import recompute
from games.leagues.services.standings import standings_of
from tests.support.games.leagues import Club, all_credits, seat_with

pytestmark = pytest.mark.django_db


def test_a_players_points_from_games_are_one_aggregate():
    club = Club()
    for seed in range(3):
        club.game(seed=seed, hit=seed % 2)
    totals = club.season.credits.values_list("player").annotate(Sum("points"))
    assert dict(totals) == {player: row.score for player, row in club.standings.items()}


def test_head_to_head_puts_the_winner_of_a_stored_game_first():
    club = Club(tiebreaks=["head_to_head"])
    game = club.game()
    winner, loser = (seat_with(game, role).player for role in ("merlin", "assassin"))
    corrections.adjust(club.season, loser, 12, reason="Level", by=club.user)
    assert [
        (row.rank, row.player, row.score, row.tiebreak) for row in standings_of(club.season)[:2]
    ] == [(1, winner.pk, 12, "head_to_head"), (2, loser.pk, 12, "head_to_head")]


def test_ratings_alone_are_put_right_in_the_rows_that_hold_them():
    club = Club()
    for seed in range(4):
        club.game(seed=seed, hit=seed % 2)
    last = club.game(seed=9).game.results.get()
    Credit.objects.filter(result=last).update(rating=1, rating_change=1)
    ids = set(last.credits.values_list("pk"))
    recompute(club.league)
    updated = all_credits()
    assert set(last.credits.values_list("pk")) == ids
    Credit.objects.all().delete()
    recompute(club.league)
    assert all_credits() == updated


def test_credits_go_with_a_game_that_another_season_takes_over():
    club = Club(starts_at=timezone.now() - timedelta(days=2))
    club.game()
    club.season.ends_at = timezone.now() - timedelta(days=1)
    # As if the change of dates had yet to be scored.
    club.season.save()
    following = Season(league=club.league, name="Two", starts_at=club.season.ends_at)
    seasons.save_season(following, by=club.user)
    assert (len(club.standings), len(standings_of(following))) == (0, 5)


def test_a_rating_carries_on_into_a_season_before_its_first_game():
    club = Club()
    club.game()
    rated = {player: (row.rating, row.rated_games) for player, row in club.standings.items()}
    closing.close_season(club.season, by=club.user)
    following = Season(league=club.league, name="Two")
    seasons.save_season(following, by=club.user)
    for player in club.people:
        entries.enter(following, player)
    assert {row.player: (row.rating, row.rated_games) for row in standings_of(following)} == rated
    club.game()
    assert {player: (row.rating, 1) for player, row in club.standings.items()} == rated
