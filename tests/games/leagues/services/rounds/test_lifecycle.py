from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from games.leagues.models import News
from games.leagues.pages.table_cards import table_cards
from games.leagues.services.rounds import lifecycle
from games.leagues.services.rounds.deadlines import sweep_rounds
from games.leagues.services.tables import round_tables
from games.models import Game
from games.models.loaded_game import LoadedGame
from games.refused import Refused
from games.services import moderation
from games.services.seating import lobby
from tests.support.games.leagues import Club, finish, sit_down
from tests.support.games.stored import make_player

pytestmark = pytest.mark.django_db


def states(round):
    return [row.state for row in table_cards(round)]


def later(**length):
    return time_machine.travel(timezone.now() + timedelta(**length))


def test_a_draw_is_told_to_nobody_until_it_is_published():
    club = Club(10)
    round = club.round()
    News.objects.all().delete()
    lifecycle.draw(round)
    sweep_rounds()
    assert not News.objects.exists()
    assert not Game.objects.exists()
    with pytest.raises(Refused, match="Check-in for this round has closed"):
        lifecycle.check_in(round, make_player(), coming=True)
    moved = round.check_ins.filter(table__number=1).first()
    with pytest.raises(Refused, match="Table 1 would have 4 players"):
        lifecycle.change_draw(round, {moved.player_id: 2}, {})


def test_tables_take_turns_in_a_group_without_topics():
    round = Club(10).published()
    assert states(round) == ["Not started", "Queued"]
    finish(sit_down(round.tables.first()))
    sweep_rounds()
    assert states(round) == ["Good wins", "Not started"]


def test_whoever_cannot_be_seated_has_a_bye():
    club = Club(6, most_players=5)
    (bye,) = club.published().check_ins.filter(table=None)
    assert club.standings[bye.player_id].score == 5


def test_a_table_waits_for_a_no_show_only_so_long():
    club = Club(6)
    missing, round = club.people[3], club.published()
    table = sit_down(round.tables.get(), without=[missing], start=False)
    with pytest.raises(Refused, match="reserved"):
        lobby.join(table, make_player())
    with pytest.raises(Refused, match="waits until everyone"):
        lobby.deal(table)
    with later(days=1, seconds=1):
        lobby.deal(table)
        table.save()
        sweep_rounds()
    assert club.standings[missing.pk].score == -3


def test_at_the_closing_date_those_who_came_to_an_unplayed_table_have_a_bye():
    club = Club(10)
    round = club.published()
    missing = round.tables.first().check_ins.first().player
    sit_down(round.tables.first(), without=[missing], start=False)
    with later(days=7, seconds=1):
        sweep_rounds()
    assert states(round) == ["Called off", "Called off"]
    assert [row.score for row in club.standings.values()] == [5] * 9 + [-3]


def test_a_slow_table_does_not_hold_up_the_next_round_and_still_counts():
    club = Club()
    first = club.published()
    slow = sit_down(first.tables.get())
    lifecycle.close_round(first)
    assert club.published().number == 2
    finish(slow)
    assert sum(row.games for row in club.standings.values()) == 5


def test_a_host_cannot_call_off_a_table_whose_seats_are_kept():
    round = Club().published()
    table = sit_down(round.tables.get(), start=False)
    moderation.cancel(table, by=table.seats[0].player)
    sweep_rounds()
    again = round.tables.get().game
    assert (again.status, again.reserved_until) == ("lobby", table.game.reserved_until)


def test_a_cancelled_table_can_open_again_but_a_finished_one_cannot():
    round = Club().published()
    moderation.cancel(sit_down(round.tables.get()), staff="admin")
    sweep_rounds()
    round_tables.open_again(round.tables.get())
    sweep_rounds()
    finish(sit_down(round.tables.get()))
    sweep_rounds()
    with pytest.raises(Refused, match="can open again"):
        round_tables.open_again(round.tables.get())


def test_the_final_seats_the_best():
    club = Club(8)
    for seed in range(3):
        club.game(seed=seed, hit=seed % 2)
    best = list(club.standings)[:5]
    final = club.published(is_final=True)
    assert sorted(LoadedGame.read(final.tables.get().game_id).game.reserved_for) == sorted(best)
    finish(sit_down(final.tables.get()))
    assert {row.player for row in club.standings.values() if row.finalist} == set(best)
