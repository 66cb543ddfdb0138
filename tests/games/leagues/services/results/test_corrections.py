from datetime import timedelta
from decimal import Decimal
from io import BytesIO
from itertools import permutations

import pytest
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from games.leagues.models import Credit, Result, Season
from games.leagues.services import closing, seasons
from games.leagues.services.people import entries
from games.leagues.services.results import corrections
from games.leagues.services.results.rescoring import recompute
from games.leagues.services.standings import standings_of
from games.models import Game
from games.records.exporting import export_games
from games.refused import Refused
from tests.support.games.jobs import confirmed_upload, finished
from tests.support.games.leagues import Club, all_credits, finish

pytestmark = pytest.mark.django_db


def figures(club):
    return [(row.rank, row.player, row.score, row.rating) for row in club.standings.values()]


def played(count=5):
    club = Club(7)
    for seed in range(count):
        club.game(club.people[seed % 3 :], seed=seed, hit=seed % 2)
    return club


def test_recomputing_gives_what_was_entered_game_by_game():
    club = played()
    before = list(Result.objects.values()), all_credits()
    Credit.objects.all().delete()
    recompute(club.league)
    assert (list(Result.objects.values()), all_credits()) == before


def test_corrections_come_out_the_same_in_any_order():
    club = played()
    first, _second, third, *_rest = club.season.results.all()
    why = {"reason": "Because", "by": club.user}

    def raise_the_bonus():
        club.season.merlin_bonus = 4
        seasons.save_season(
            club.season, amendment=seasons.Amendment({}, ["Bonus"], "Why not"), by=club.user
        )

    changes = [
        lambda: corrections.set_voided(first, True, **why),
        lambda: corrections.set_voided(third, True, **why),
        lambda: corrections.adjust(club.season, club.people[2], Decimal("-2.5"), **why),
        raise_the_bonus,
    ]
    outcomes = set()
    for order in permutations(changes):
        club.season.refresh_from_db()
        with transaction.atomic():
            for change in order:
                change()
            outcomes.add(tuple(figures(club)))
            assert club.season.corrections.count() == 4
            transaction.set_rollback(True)
    assert len(outcomes) == 1
    assert outcomes != {tuple(figures(club))}


def test_a_void_game_is_as_if_never_played_and_can_be_restored():
    club = played(2)
    without = figures(club)
    result = club.game().game.results.get()
    with_it = figures(club)
    with pytest.raises(Refused, match="Give a reason"):
        corrections.set_voided(result, True, reason=" ", by=club.user)
    corrections.set_voided(result, True, reason="Peeked", by=club.user)
    assert figures(club) == without
    corrections.set_voided(result, False, reason="Did not", by=club.user)
    assert figures(club) == with_it


def test_a_closed_season_is_frozen_and_the_next_carries_its_ratings_on():
    club = played(2)
    unfinished = club.deal()
    closing.close_season(club.season, by=club.user)
    frozen, why = figures(club), {"reason": "Late", "by": club.user}
    for change in (
        lambda: corrections.set_voided(club.season.results.first(), True, **why),
        lambda: corrections.adjust(club.season, club.people[0], Decimal(1), **why),
        lambda: entries.withdraw(club.season, club.people[0]),
        lambda: seasons.save_season(club.season, by=club.user),
    ):
        with pytest.raises(Refused, match="closed"):
            change()
    finish(unfinished)
    following = Season(league=club.league, name="Two")
    seasons.save_season(following, by=club.user)
    club.game()
    assert figures(club) == frozen
    assert max(row.rated_games for row in standings_of(following)) == 3


def test_moving_the_start_back_takes_in_games_and_seasons_cannot_overlap():
    club = Club(starts_at=timezone.now() + timedelta(days=1), takes_earlier_deals=False)
    club.game()
    assert not club.standings
    club.season.starts_at -= timedelta(days=2)
    seasons.save_season(club.season, by=club.user)
    assert len(club.standings) == 5
    with pytest.raises(ValidationError, match="overlap"):
        Season(league=club.league, name="Two").full_clean()


def test_an_uploaded_game_counts_once_and_never_names_the_sites_own_players():
    theirs, club = played(2), Club(name="Others")
    file = BytesIO(b"".join(line for lines in export_games(Game.objects.all()) for line in lines))
    for added in (2, 0):
        upload = finished(confirmed_upload(club.season, file, by=club.user))
        assert (upload.added, upload.problems()) == (added, [])
    assert len(club.standings) == 7
    assert club.standings.keys().isdisjoint(theirs.standings)
