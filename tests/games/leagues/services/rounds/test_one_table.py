"""Nobody plays at two tables in one round."""

import pytest

from games.leagues.admin.page import season_url
from games.leagues.models import Attendance
from games.leagues.services.in_person.checks import Doubt
from games.leagues.services.in_person.storing import store_result
from games.leagues.services.people.merging.merges import merge
from games.leagues.services.results.corrections import set_voided
from games.leagues.services.rounds.deadlines import sweep_rounds
from games.leagues.services.tables import round_tables
from games.models import Group
from games.models.loaded_game import LoadedGame
from games.refused import Refused
from games.services.seating import lobby
from tests.support.games.leagues import Club, finish, replace, sit_down
from tests.support.games.stored import make_player
from tests.support.league_rounds import at_the_pub, drawn_for, good_wins, type_in

pytestmark = pytest.mark.django_db


@pytest.fixture
def club():
    return Club(10)


@pytest.fixture
def tables(club):
    """Both are open at once."""
    Group.objects.update(is_forum=True)
    round = club.published()
    for table in round.tables.all():
        round_tables.give_topic(table.pk, table.number)
    sweep_rounds()
    return list(round.tables.all())


def with_a_free_seat(table):
    round_tables.stop_waiting(table)
    return sit_down(table, without=drawn_for(table)[:1], start=False)


@pytest.mark.parametrize("stage", ["awaited", "seated", "playing", "finished"])
def test_a_freed_seat_is_not_for_someone_of_another_table(tables, stage):
    own, other = tables
    if stage != "awaited":
        round_tables.stop_waiting(own)
        loaded = sit_down(own, start=stage != "seated")
    if stage == "finished":
        finish(loaded)
    sweep_rounds()
    with pytest.raises(Refused, match="has a seat at table 1"):
        lobby.join(with_a_free_seat(other), drawn_for(own)[0])


def test_nor_can_they_sit_in_even_from_a_second_account(club, tables):
    player, spare = drawn_for(tables[0])[0], make_player()
    club.game([spare, *(make_player() for _each in range(4))], topic=9)
    finish(sit_down(tables[0]))
    merge(club.season, spare, player, reason="The same", by=club.user)
    playing = sit_down(tables[1])
    for account in (player, spare):
        with pytest.raises(Refused, match="two tables"):
            replace(playing, playing.seats[0], account)


def test_two_short_tables_can_make_one(tables):
    own, other = tables
    mover = drawn_for(own)[0]
    with_a_free_seat(own)
    lobby.join(waiting := with_a_free_seat(other), mover)
    lobby.deal(waiting)
    finish(waiting)
    with pytest.raises(Refused, match="has a seat at table 2"):
        lobby.join(LoadedGame.read(own.game_id), mover)


def test_a_table_that_opens_again_neither_waits_for_nor_charges_someone_who_moved(club, tables):
    own, other = tables
    mover = drawn_for(own)[0]
    set_voided(finish(sit_down(own)).game.results.get(), True, reason="Peeked", by=club.user)
    sweep_rounds()
    lobby.join(waiting := with_a_free_seat(other), mover)
    lobby.deal(waiting)
    waiting.save()
    round_tables.open_again(own)
    sweep_rounds()
    sit_down(own, without=[mover], start=False)
    sweep_rounds()
    lobby.join(replay := LoadedGame.read(own.game_id), make_player())
    lobby.deal(replay)
    replay.save()
    sweep_rounds()
    assert own.check_ins.get(player=mover).attendance == Attendance.EXCUSED


def test_in_person_the_organiser_is_asked_and_the_rounds_page_says_so(club, client):
    first, second = club.published(**at_the_pub()).tables.all()
    twice, address = drawn_for(first)[0], season_url(club.season, "round", 1)
    people = [twice, *drawn_for(second)[1:]]
    type_in(club, first)
    client.force_login(club.user)
    assert "two tables" not in client.get(address).text
    with pytest.raises(Doubt, match=f"would score twice: {twice.name}"):
        store_result(club.season, good_wins(people), by=club.user, table=second)
    type_in(club, second, people)
    assert f"two tables, and both games score: <bdi>{twice.name}" in client.get(address).text
