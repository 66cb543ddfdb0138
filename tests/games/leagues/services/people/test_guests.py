from decimal import Decimal

import pytest
from django.apps import apps
from django.core import serializers
from django.db import transaction

from games.leagues.models import EntryState, Guest, Merge
from games.leagues.services.people import entries, guests
from games.leagues.services.people.directory import league_people
from games.leagues.services.people.merging.merges import merge, part
from games.leagues.services.people.typed import Typed
from games.leagues.services.presence.arrivals import arrive
from games.leagues.services.presence.forgetting import delete_league
from games.leagues.services.results import corrections
from games.models import Player
from games.refused import Refused
from games.services.seating import substitutes
from tests.support.games.leagues import Club, finish, on_telegram
from tests.support.games.stored import dealt_game

pytestmark = pytest.mark.django_db


@pytest.fixture
def club():
    return Club(4, entry="approval", fewest_entered=0)


def stored():
    rows = [row for model in apps.get_models() for row in model._default_manager.all()]
    return serializers.serialize("json", rows).lower()


@pytest.mark.parametrize("listed", ["S. @sam_k", "7700077"])
def test_a_listed_stranger_is_nothing_to_the_league_until_they_come(club, listed):
    stranger = on_telegram("Sam", "Sam_K", 7700077)
    guest = club.guest(listed)
    corrections.adjust(club.season, guest, Decimal(7), reason="Earlier", by=club.user)
    finish(dealt_game([*club.people, stranger]))
    assert stranger not in league_people(club.league)
    assert not stranger.entries.exists()

    club.game([*club.people, stranger])
    assert [(pk, row.games, row.adjusted) for pk, row in club.standings.items()] == [
        (stranger.pk, 1, 7)
    ]


def test_a_guest_is_taken_over_once(club):
    club.guest("Sam @sam_k")
    first = arrive(club.league, on_telegram("Sam", "sam_k"))
    arrive(club.league, on_telegram("Sam", "sam_k"))
    assert list(club.standings) == [first.pk]
    assert not club.league.possible_doubles.exists()


def test_a_username_with_another_id_is_only_a_question(club):
    guests.make_guests(club.league, [Typed("Sam", "sam_k", 7700077)])
    arrive(club.league, on_telegram("Mallory", "sam_k"))
    assert (Merge.objects.count(), club.league.possible_doubles.count()) == (0, 1)


def test_rows_that_were_parted_do_not_merge_again_by_themselves(club):
    guest, sam = club.guest("Sam @sam_k"), on_telegram("Sam", "sam_k")
    arrive(club.league, sam)
    part(club.season, Merge.objects.get(), reason="A slip", by=club.user)
    arrive(club.league, sam)
    assert list(club.standings) == [guest.pk]


def test_taking_one_guests_name_after_another_stops_raising_questions(club):
    for number in range(12):
        club.guest(f"Name{number}")
        arrive(club.league, on_telegram(f"Name{number}", telegram_id=666))
    assert club.league.possible_doubles.count() == 8


def test_a_namesake_can_ask_to_enter_after_entry_has_closed():
    club = Club(entry="registration", late_entry=False)
    club.guest("Sam Kerr")
    assert entries.enter(club.season, arrive(club.league, on_telegram("Sam"))) == EntryState.PENDING


def test_listing_again_does_not_bring_back_whoever_left(club):
    gone, new = club.guest("Gone"), club.people[1]
    entries.decide(club.season, gone, EntryState.REMOVED)
    entries.enter(club.season, quitter := club.people[2])
    entries.withdraw(club.season, quitter)
    listed = entries.enter_listed(club.season, [gone.pk, new.pk, quitter.pk, new.pk])
    assert listed == ([new.pk], [gone.pk, quitter.pk])


def test_only_a_guest_with_no_history_can_be_deleted(club):
    slip, scored = club.guest("Slip"), club.guest("Scored")
    corrections.adjust(club.season, scored, Decimal(1), reason="Why", by=club.user)
    guests.delete_guest(slip.guest)
    with pytest.raises(Refused, match="cannot be deleted"):
        guests.delete_guest(scored.guest)
    assert list(club.standings) == [scored.pk]
    assert scored.entries.exists()


def test_forgetting_erases_every_guest_row_of_theirs_and_keeps_the_points(club):
    gone = on_telegram("Morwenna", "wenna", 987654321)
    by_name, spare = club.guest("Wenna P"), club.guest("Mo Wenna")
    corrections.adjust(club.season, by_name, Decimal(7), reason="Why", by=club.user)
    merge(club.season, spare, by_name, reason="Same", by=club.user)
    club.guest("Morwenna @wenna")
    merge(club.season, by_name, arrive(club.league, gone), reason="Same", by=club.user)
    other = Club(name="Others")
    other.guest("Morwenna @wenna")
    scored = other.guest("987654321")
    corrections.adjust(other.season, scored, Decimal(2), reason="Why", by=other.user)

    substitutes.forget(gone)

    assert "wenna" not in stored()
    assert "987654321" not in stored()
    assert [row.score for each in (club, other) for row in each.standings.values()] == [7, 2]


def test_forgetting_spares_a_namesake_and_another_account(club):
    gone, other = on_telegram("Sam"), on_telegram("Samuel")
    namesake = club.guest("Sam")
    entries.enter_listed(club.season, [other.pk])
    merge(club.season, other, arrive(club.league, gone), reason="Same", by=club.user)
    substitutes.forget(gone)
    assert {Player.objects.get(pk=pk).name for pk in club.standings} == {namesake.name, other.name}


def test_deleting_a_league_takes_its_guests(club):
    merge(club.season, club.guest("Ottoline"), club.people[1], reason="Same", by=club.user)
    club.game([*club.people, club.guest("Ottokar")])
    kept = Club(name="Others").guest("Kept")
    with transaction.atomic():
        delete_league(club.league)
    assert "otto" not in stored()
    assert Guest.objects.get().player == kept
