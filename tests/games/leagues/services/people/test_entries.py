import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.core import serializers

from games.leagues.models import EntryState
from games.leagues.services import closing, seasons
from games.leagues.services.people import entries, organising
from games.leagues.services.standings import name_all
from games.refused import Refused
from games.services.people.players import remember_player
from games.services.seating import substitutes
from tests.support.games.leagues import Club, finish

pytestmark = pytest.mark.django_db


def test_entering_or_withdrawing_during_a_game_does_not_change_whom_it_scores_for():
    club = Club(entry="registration")
    late, *entered = club.people
    for player in entered:
        entries.enter(club.season, player)
    loaded = club.deal()
    entries.enter(club.season, late)
    entries.withdraw(club.season, entered[0])
    finish(loaded)
    entries.enter(club.season, entered[0])
    assert {p: s.games for p, s in club.standings.items()} == {late.pk: 0} | {
        player.pk: 1 for player in entered
    }


def test_an_entry_scores_only_once_it_is_approved():
    club = Club(entry="approval", fewest_entered=1)
    player = club.people[1]
    assert entries.enter(club.season, player) == EntryState.PENDING
    club.game()
    entries.decide(club.season, player, EntryState.ENTERED)
    club.game()
    assert [standing.games for standing in club.standings.values()] == [1]


def test_late_entry_can_be_closed_and_the_removed_cannot_enter_themselves():
    closed, club = Club(entry="registration", late_entry=False), Club()
    with pytest.raises(Refused, match="Entry has closed"):
        entries.enter(closed.season, closed.people[1])
    entries.decide(club.season, club.people[1], EntryState.REMOVED)
    for attempt in (entries.withdraw, entries.enter):
        with pytest.raises(Refused):
            attempt(club.season, club.people[1])


def test_switching_to_registration_keeps_those_who_are_playing():
    club = Club()
    loaded = club.deal()
    club.season.entry = "registration"
    seasons.save_season(club.season, by=club.user)
    finish(loaded)
    club.game()
    assert [standing.games for standing in club.standings.values()] == [2] * 5


def test_forgetting_leaves_no_name_or_id_and_frozen_standings_keep_their_figures():
    club = Club(4)
    gone = remember_player(telegram_id=987654, name="Morwenna", username="wenna", language="")
    club.game([*club.people, gone])
    organising.add_organiser(club.league, gone)
    user = organising.organiser_account(gone)
    closing.close_season(club.season, by=club.user)
    before = [(row.rank, row.player, row.score) for row in club.standings.values()]

    substitutes.forget(gone)

    rows = [
        row for model in apps.get_app_config("leagues").get_models() for row in model.objects.all()
    ]
    stored = serializers.serialize("json", [*rows, *User.objects.all()]).lower()
    assert "wenna" not in stored
    assert '": 987654' not in stored
    assert not User.objects.filter(pk=user.pk).exists()
    assert [(row.rank, row.player, row.score) for row in club.standings.values()] == before
    assert "Morwenna" not in [row.name for row in name_all(club.season, club.standings.values())]
