from decimal import Decimal

import pytest
from django.utils import timezone

from games.leagues.models import Round
from games.leagues.services.people import entries
from games.leagues.services.results import corrections
from games.leagues.services.rounds import finals, lifecycle
from games.leagues.services.rounds.deadlines import sweep_rounds
from games.refused import Refused
from tests.support.games.leagues import Club, finish, sit_down
from tests.support.league_rounds import DAY, at_the_pub, drawn_for, guests, scores, type_in

pytestmark = pytest.mark.django_db


def give(club, people, *points):
    entries.enter_listed(club.season, [player.pk for player in people])
    for player, own in zip(people, points, strict=True):
        corrections.adjust(club.season, player, Decimal(own), reason="So far", by=club.user)


def final_of(club, **settings):
    closes = timezone.now() + DAY
    return Round(season=club.season, is_final=True, table_size=5, closes_at=closes, **settings)


def finalists(club):
    return {player for player, row in club.standings.items() if row.finalist}


def test_a_tie_at_the_cut_is_for_the_organiser_to_decide():
    club = Club(7)
    give(club, club.people, 9, 8, 7, 6, 5, 5, 1)
    final = final_of(club)
    cut = finals.cut_for(final)
    assert (len(cut.tied), cut.places, cut.by_tiebreak) == (2, 1, [])
    for chosen in ([], [club.people[6].pk]):
        with pytest.raises(Refused, match="tie at the cut"):
            finals.hold_final(final, chosen=chosen)
    finals.hold_final(final, chosen=[club.people[5].pk])
    assert set(drawn_for(final.tables.get())) == {*club.people[:4], club.people[5]}


def test_an_unplayed_table_is_asked_about():
    club = Club(5)
    club.published()
    with pytest.raises(Refused, match="Not everything is settled"):
        finals.hold_final(final_of(club))
    finals.hold_final(final_of(club), despite=["Round 1, table 1 has not been played."])
    assert club.season.rounds.last().is_final


def test_finalists_rank_first_only_while_the_final_counts():
    club = Club(6)
    give(club, club.people, 9, 8, 7, 6, 5, 4)
    finals.hold_final(final := final_of(club))
    lifecycle.publish(final)
    sweep_rounds()
    assert finalists(club) == set()
    result = finish(sit_down(final.tables.get())).game.results.get()
    assert finalists(club) == {player.pk for player in club.people[:5]}
    corrections.set_voided(result, True, reason="Peeked", by=club.user)
    assert finalists(club) == set()


def test_a_final_that_is_called_off_moves_nobody():
    club = Club(6)
    give(club, club.people, 9, 8, 7, 6, 5, 4)
    before = scores(club)
    finals.hold_final(final := final_of(club))
    lifecycle.publish(final)
    sweep_rounds()
    sit_down(final.tables.get(), without=club.people[:2], start=False)
    lifecycle.close_round(final)
    assert (scores(club), finalists(club)) == (before, set())


def test_a_guest_plays_in_a_final_in_person_and_is_named_if_it_is_online():
    club = Club(5)
    (guest,) = guests(club, "Tom")
    give(club, [guest, *club.people], 9, 8, 7, 6, 5, 4)
    assert finals.cut_for(final_of(club)).doubts == [
        "Tom is not on Telegram, so misses a final online."
    ]
    finals.hold_final(final := final_of(club, **at_the_pub()))
    lifecycle.publish(final)
    type_in(club, final.tables.get())
    assert finalists(club) == {player.pk for player in [guest, *club.people[:4]]}
