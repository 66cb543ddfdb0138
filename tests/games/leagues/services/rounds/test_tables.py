"""Who is at a table, and which of its games counts."""

import pytest

from games.leagues.models import Attendance, EntryState
from games.leagues.pages.table_cards import byes_of
from games.leagues.services.people import entries
from games.leagues.services.results.corrections import set_voided
from games.leagues.services.rounds import lifecycle
from games.leagues.services.rounds.deadlines import sweep_rounds
from games.leagues.services.tables import round_tables
from games.models.loaded_game import LoadedGame
from games.refused import Refused
from games.services.seating import lobby
from tests.support.games.leagues import Club, finish, sit_down
from tests.support.league_rounds import drawn_for, guests, published_for, scores

pytestmark = pytest.mark.django_db

LEAVING = pytest.mark.parametrize("state", [EntryState.REMOVED, EntryState.WITHDRAWN])


def void(club, result, voided=True):
    set_voided(result, voided, reason="Peeked", by=club.user)


def games_counted(club):
    return {row.games for row in club.standings.values()}


@LEAVING
def test_whoever_leaves_after_the_draw_is_out_of_it(state):
    club = Club(6)
    gone, round = club.people[3], club.round()
    lifecycle.draw(round)
    entries.decide(club.season, gone, state)
    assert gone not in drawn_for(round.tables.get())
    lifecycle.publish(round)
    sweep_rounds()
    finish(sit_down(round.tables.get()))
    sweep_rounds()
    assert gone.pk not in club.standings


def test_a_draw_that_is_left_short_is_not_published():
    club = Club(5)
    lifecycle.draw(round := club.round())
    entries.withdraw(club.season, club.people[3])
    with pytest.raises(Refused, match="would have 4 players"):
        lifecycle.publish(round)


@pytest.mark.parametrize("had_joined", [True, False])
def test_whoever_leaves_an_open_table_does_not_hold_it_up(had_joined):
    club = Club(6)
    gone, table = club.people[0], club.published().tables.get()
    sit_down(table, without=[] if had_joined else [gone], start=False)
    entries.decide(club.season, gone, EntryState.REMOVED)
    sweep_rounds()
    waiting = LoadedGame.read(table.game_id)
    lobby.deal(waiting)
    finish(waiting)
    sweep_rounds()
    assert len(waiting.seats) == 5
    assert gone.pk not in club.standings


def test_a_table_that_is_left_short_lets_others_in_once_the_rest_have_joined():
    club = Club(6)
    table = club.published(club.people[:5]).tables.get()
    entries.withdraw(club.season, club.people[4])
    sweep_rounds()
    assert lobby.is_reserved(LoadedGame.read(table.game_id))
    sit_down(table, start=False)
    sweep_rounds()
    lobby.join(waiting := LoadedGame.read(table.game_id), club.people[5])
    assert len(waiting.seats) == 5


def test_a_guest_at_an_online_table_is_neither_waited_for_nor_charged():
    club = Club(5)
    (guest,) = guests(club, "Tom")
    table = published_for(club, [*club.people, guest]).tables.get()
    sit_down(table, without=[guest], start=False)
    sweep_rounds()
    lobby.deal(waiting := LoadedGame.read(table.game_id))
    finish(waiting)
    sweep_rounds()
    assert scores(club)[guest.pk] == 0


def test_closing_a_round_early_charges_nobody_whose_seat_is_still_kept():
    club = Club(5)
    round = club.published()
    sit_down(round.tables.get(), without=club.people[2:], start=False)
    lifecycle.close_round(round)
    assert set(scores(club).values()) == {5}


def test_a_game_in_the_round_replaces_a_bye_until_it_is_voided():
    club = Club(6, most_players=5)
    round = club.published()
    table, resting = round.tables.get(), round.check_ins.get(table=None).player
    round_tables.stop_waiting(table)
    waiting = sit_down(table, without=drawn_for(table)[:1], start=False)
    lobby.join(waiting, resting)
    lobby.deal(waiting)
    result = finish(waiting).game.results.get()
    sweep_rounds()
    assert scores(club)[resting.pk] == result.credits.get(player=resting).points
    assert byes_of(round) == []
    void(club, result)
    assert (scores(club)[resting.pk], byes_of(round)) == (5, [resting.name])


@pytest.fixture
def replaying():
    club = Club(5)
    table = club.published().tables.get()
    first = finish(sit_down(table)).game.results.get()
    sweep_rounds()
    void(club, first)
    round_tables.open_again(table)
    sweep_rounds()
    return club, table, first


def test_a_game_is_not_restored_beside_its_replay(replaying):
    club, table, first = replaying
    replay = sit_down(table)
    with pytest.raises(Refused, match="is being played again"):
        void(club, first, False)
    second = finish(replay).game.results.get()
    with pytest.raises(Refused, match="was played again"):
        void(club, first, False)
    assert games_counted(club) == {1}
    void(club, second)
    void(club, first, False)
    assert club.season.results.get(why_not="") == first
    with pytest.raises(Refused, match="was played again"):
        void(club, second, False)


@pytest.mark.parametrize("round_closes", [True, False])
def test_restoring_a_game_takes_the_place_of_a_replay_that_has_not_started(replaying, round_closes):
    club, table, first = replaying
    waiting = sit_down(table, start=False)
    if round_closes:
        lifecycle.close_round(table.round)
    void(club, first, False)
    sweep_rounds()
    assert not LoadedGame.read(waiting.game.pk).game.is_live
    assert {each.attendance for each in table.check_ins.all()} == {Attendance.PLAYED}
    assert games_counted(club) == {1}
    table.refresh_from_db()
    assert not round_tables.can_open_again(table)
