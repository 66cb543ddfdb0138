import pytest

from games.rules.engine.play import apply
from games.rules.moves import TimeOut
from games.services.seating import lobby
from games.stats.models import GameSummary, SeatSummary
from tests.support.games import rules
from tests.support.games.histories import (
    assassin_names,
    end_as,
    ended,
    seated,
    substitute,
    three_fails,
)
from tests.support.games.stored import dealt_game, make_player, play_on

pytestmark = pytest.mark.django_db


def by_seat(*fields):
    return list(SeatSummary.objects.order_by("pk").values_list(*fields, flat=len(fields) == 1))


def test_a_live_game_has_no_summary():
    play_on(dealt_game(), moves=20)
    assert not GameSummary.objects.exists()
    assert not SeatSummary.objects.exists()


def test_a_hit_is_credited_to_the_assassin_and_against_merlin():
    ended(assassin_names(0))
    assert by_seat("won") == [False, False, False, True, True]
    assert by_seat("found_as_merlin") == [True, None, None, None, None]
    assert by_seat("hit_as_assassin") == [None, None, None, True, None]


def test_merlin_is_not_hunted_when_three_quests_fail():
    ended(three_fails())
    assert by_seat("found_as_merlin") == by_seat("hit_as_assassin") == [None] * 5


def test_nobody_wins_or_loses_a_cancelled_game():
    ended(rules.quest(rules.new_game()))
    assert by_seat("won", "good_votes") == [(None, 0)] * 5


def test_good_votes_are_right_for_clean_teams_and_against_others():
    state = rules.vote(rules.propose(rules.new_game(), (0, 3)), approve=(1, 3))
    ended(assassin_names(1, state))
    assert by_seat("right_votes", "good_votes") == [(4, 4), (3, 4), (4, 4), (0, 0), (0, 0)]


def test_the_vote_on_a_fifth_proposal_is_not_judged():
    ended(assassin_names(1, rules.reject(rules.new_game(), 4)))
    assert by_seat("right_votes", "good_votes")[0] == (2, 6)


def test_each_missed_deadline_is_a_timeout():
    state = apply(rules.new_game(), TimeOut())
    state = apply(rules.vote(rules.propose(state), approve=(), absent=(0, 1)), TimeOut())
    assert ended(assassin_names(1, state)).game.summary.timeouts == 3


@pytest.mark.parametrize(
    ("position", "step", "leaver", "newcomer"),
    [(2, 2, None, True), (2, 10, True, None), (4, 2, False, False), (4, 10, False, None)],
)
def test_a_shared_seat_counts_for_its_main_holder_but_leaving_spares_no_loss(
    position, step, leaver, newcomer
):
    loaded, player = seated(), make_player()
    former = substitute(loaded, position, player, step)
    end_as(loaded, assassin_names(1))
    assert (former.summaries.get().won, player.summaries.get().won) == (leaver, newcomer)


def test_someone_who_takes_their_seat_again_is_counted_once():
    loaded = seated()
    former = substitute(loaded, 2, make_player(), 2)
    substitute(loaded, 2, former, 3)
    end_as(loaded, assassin_names(1))
    assert former.summaries.get().won is True


def test_one_computer_sets_the_whole_game_apart():
    loaded = seated()
    substitute(loaded, 2, lobby.spare_computer(loaded), 5)
    end_as(loaded, assassin_names(1))
    assert GameSummary.objects.get().with_computers
    assert set(by_seat("with_computers")) == {True}
