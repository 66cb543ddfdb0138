from datetime import date

import pytest
from django.utils import timezone

from games.leagues.models import Venue
from games.leagues.pages.table_cards import table_cards
from games.leagues.services.in_person.checks import Doubt
from games.leagues.services.in_person.open_tables import OpenTables
from games.leagues.services.in_person.storing import correct_result, store_result
from games.leagues.services.in_person.values import told_of
from games.leagues.services.people import organising
from games.leagues.services.results.corrections import set_voided
from games.leagues.services.results.rescoring import rescore
from games.leagues.services.rounds import lifecycle
from games.leagues.services.rounds.deadlines import sweep_rounds
from games.leagues.services.tables import round_tables
from games.models import Game
from games.refused import Refused
from games.services import moderation
from telegram_bot.screens.leagues.rounds import round_over_screen
from tests.support.games.leagues import Club, sit_down
from tests.support.league_rounds import (
    DAY,
    at_the_pub,
    clock,  # noqa: F401
    drawn_for,
    good_wins,
    guests,
    published_for,
    scores,
    sweep_at,
    type_in,
)

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def states(round):
    return [card.state for card in table_cards(round)]


def test_a_round_in_person_needs_a_place_and_a_time():
    with pytest.raises(Refused, match="where and when"):
        Club().round(venue=Venue.IN_PERSON)


@pytest.mark.parametrize("is_final", [True, False])
def test_tables_do_not_meet_on_a_day_for_which_no_result_could_be_entered(is_final):
    club = Club(5, ends_at=timezone.now() + DAY)
    club.game()
    with pytest.raises(Refused, match="outside the season’s dates"):
        club.round(is_final=is_final, **at_the_pub() | {"meets_at": timezone.now() + 2 * DAY})


def test_a_mixed_draw_keeps_guests_in_person_and_everyone_to_their_word():
    club = Club(12)
    here, online = [*guests(club, "Tom", "Una", "Val"), club.people[0]], club.people[1:7]
    round = club.round(**at_the_pub(Venue.MIXED))
    lifecycle.set_players(round, [*here, *club.people])
    lifecycle.check_in(round, club.people[0], coming=True, venue=Venue.IN_PERSON)
    for player in online:
        lifecycle.check_in(round, player, coming=True, venue=Venue.ONLINE)
    lifecycle.draw(round)
    in_person = {each.player for each in round.check_ins.filter(table__in_person=True)}
    assert set(here) <= in_person
    assert in_person.isdisjoint(online)
    assert [table.check_ins.count() for table in round.tables.all()] == [5, 5, 5]


def test_the_missing_are_no_shows_and_whoever_sat_in_scores():
    club = Club(6)
    *drawn, sits_in = club.people
    round = club.published(drawn, **at_the_pub())
    assert not Game.objects.exists()
    type_in(club, round.tables.get(), [sits_in, *drawn[1:]])
    assert (scores(club)[drawn[0].pk], scores(club)[sits_in.pk]) == (-3, 11)
    (card,) = table_cards(round)
    assert (card.state, card.stand_ins) == ("Good wins", [sits_in.name])


def test_two_who_swap_tables_are_not_charged():
    club = Club(10)
    one, two = club.published(**at_the_pub()).tables.all()
    first, second = drawn_for(one), drawn_for(two)
    first[0], second[0] = second[0], first[0]
    type_in(club, one, first)
    type_in(club, two, second)
    assert sorted(scores(club).values()) == [0] * 4 + [11] * 6


def test_a_result_that_is_typed_late_closes_its_table_and_nobody_scores_before(clock):  # noqa: F811
    club = Club(5)
    round = club.published(**at_the_pub())
    sweep_at(clock, round.closes_at + DAY)
    round.refresh_from_db()
    assert (round.state, states(round)) == ("closed", ["No result yet"])
    assert set(scores(club).values()) == {0}
    type_in(club, round.tables.get())
    assert round.tables.get().settled
    assert sorted(scores(club).values()) == [0, 0, 11, 11, 11]


def test_correcting_voiding_and_restoring_a_result_set_attendance_right():
    club = Club(6)
    forgotten, table = club.people[0], club.published(**at_the_pub()).tables.get()
    result, why = type_in(club, table, club.people[1:]), {"reason": "Oops", "by": club.user}
    set_voided(result, True, **why)
    assert (set(scores(club).values()), states(table.round)) == ({0}, ["No result yet"])
    set_voided(result, False, **why)
    assert scores(club)[forgotten.pk] == -3
    result.refresh_from_db()
    correct_result(result, good_wins(club.people), shown=told_of(result), **why)
    rescore(club.league.pk)
    assert scores(club)[forgotten.pk] == 11
    set_voided(result, True, **why)
    type_in(club, table, club.people[:5])
    with pytest.raises(Refused, match="only one game can count"):
        set_voided(result, False, **why)


def test_a_table_that_did_not_meet_has_byes_unless_its_result_turns_up():
    club = Club(5)
    table = club.published(**at_the_pub()).tables.get()
    round_tables.call_off(table)
    assert set(scores(club).values()) == {5}
    type_in(club, table)
    assert set(scores(club).values()) == {0, 11}
    with pytest.raises(Refused, match="has been played"):
        round_tables.call_off(table)


def test_an_online_table_can_be_played_in_person_instead():
    club = Club(5)
    table = club.published().tables.get()
    round_tables.meet_in_person(table)
    assert Game.objects.get().status == "closed"
    type_in(club, table)
    assert states(table.round) == ["Good wins"]


@pytest.mark.parametrize("meets", [True, False])
def test_a_table_whose_game_was_cancelled_can_be_played_in_person(meets):
    club = Club(5)
    table = club.published().tables.get()
    moderation.cancel(sit_down(table), staff="admin")
    sweep_rounds()
    round_tables.open_again(table)
    round_tables.meet_in_person(table)
    drawn = [player.pk for player in club.people]
    assert OpenTables(club.season).of(drawn, date.max) == table
    if meets:
        type_in(club, table)
    else:
        round_tables.call_off(table)
    lifecycle.close_round(table.round)
    assert states(table.round) == ["Good wins" if meets else "Called off"]
    assert ("Tables called off: 1" in round_over_screen(table.round).text) != meets


def test_a_result_with_most_of_a_waiting_tables_players_is_asked_about():
    club = Club(7)
    table = published_for(club, club.people, **at_the_pub()).tables.get()
    with pytest.raises(Doubt, match="looks like Round 1, table 1"):
        store_result(club.season, good_wins(club.people[:6]), by=club.user)
    assert store_result(club.season, good_wins(club.people[:5]), by=club.user).round_table is None
    assert store_result(club.season, good_wins(club.people), by=club.user).round_table == table


def test_a_league_whose_group_has_left_still_meets_in_person():
    club = Club(1)
    people = guests(club, "Ada", "Ben", "Cleo", "Dov", "Esme")
    organising.remove_group(club.league, club.group, by=None)
    round = published_for(club, people, **at_the_pub())
    type_in(club, round.tables.get())
    assert sum(scores(club).values()) == 33
    lifecycle.close_round(round)
    club.people = people
    with pytest.raises(Refused, match="no group to play in"):
        published_for(club, people)
