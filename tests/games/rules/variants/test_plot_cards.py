from collections import Counter

import pytest

from games.rules.board import Ask, CardShown, Ending, Phase, PlotsDrawn
from games.rules.board.hands import held_plots
from games.rules.claims import public_checks
from games.rules.engine.play import apply
from games.rules.moves import CastVote, Flip, GivePlot, KeepPlot, PlayCard, TimeOut, Vacate
from games.rules.refusals import IllegalMove, Reason
from games.rules.roles import Side
from games.rules.state import Insight, Source
from games.rules.timeline import absences, team_turns, timeline
from games.rules.variants.plots import plot_deck
from games.rules.view import view
from tests.support.games.rules import (
    SEVEN,
    give,
    keep_plot,
    new_game,
    play_plot,
    propose,
    quest,
    reject,
    vote,
)


def refusal(act, *arguments):
    with pytest.raises(IllegalMove) as error:
        act(*arguments)
    return error.value.reason


def cards(state, fails=()):
    for seat in state.awaited:
        state = apply(state, PlayCard(seat, seat not in fails))
    return state


def test_the_decks_are_those_of_the_rules():
    small = {"lead_to_victory": 2, "king_returns": 1, "ambush": 2, "charge": 1, "restore_honor": 1}
    assert Counter(plot_deck(5)) == Counter(plot_deck(6)) == small
    more = {"king_returns": 2, "we_found_you": 1, "charge": 1, "are_you_the_one": 2}
    assert Counter(plot_deck(7)) == Counter(small) + Counter(more, true_nature=1, strength=1)


@pytest.mark.parametrize(("extra", "count"), [(0, 2), (1, 2), (2, 3), (3, 3)])
def test_a_larger_table_draws_more(extra, count):
    roles = " ".join([SEVEN, *["servant", "servant", "minion"][:extra]])
    state = new_game(roles, plots="ambush charge ambush charge")
    assert len(state.board.history[0].cards) == count


def test_cards_are_drawn_before_each_quest_and_given_to_others():
    state = new_game(plots="charge ambush")
    assert (state.board.step, state.board.asked) == (1, Ask(0, "charge", (1, 2, 3, 4)))
    assert refusal(give, state, 0) is Reason.NOT_A_CANDIDATE
    assert refusal(apply, state, GivePlot(1, "charge", 2)) is Reason.NOT_LEADER
    assert refusal(apply, state, GivePlot(0, "ambush", 2)) is Reason.OTHER_PLOT
    state = reject(give(state, 1))
    assert state.board.phase is Phase.PROPOSE
    state = quest(state)
    assert state.board.history[-1] == PlotsDrawn(2, ("ambush",))


def test_lead_to_victory_takes_the_lead_once_between_two_votes():
    state = give(new_game(SEVEN, plots="lead_to_victory lead_to_victory"), 5, 3)
    assert state.awaited == (3,)
    state = play_plot(state)
    assert (state.board.phase, state.board.leader) == (Phase.PROPOSE, 3)
    state = apply(state, TimeOut())
    assert (state.board.phase, state.board.leader) == (Phase.PROPOSE, 4)
    state = reject(state)
    assert (state.board.phase, state.board.leader) == (Phase.PROPOSE, 5), "The holder leads anyway."
    assert reject(state).board.asked == Ask(5, "lead_to_victory", ())


def test_the_king_returns_overturns_an_approved_team_and_voids_its_cards():
    state = propose(give(new_game(plots="king_returns"), 3), [0, 4])
    state = play_plot(vote(apply(state, PlayCard(4, False))))
    board = state.board
    assert (board.phase, board.leader, board.rejections, state.played) == (Phase.PROPOSE, 1, 1, ())
    first, second = team_turns(timeline(view(quest(state, fails=[3]), 3)))
    assert (first.vote.approved, first.went, first.own_fail) == (True, False, False)
    assert (second.attempt, second.own_fail) == (2, True)


@pytest.mark.parametrize("unvoted", [False, True])
def test_the_king_returns_on_a_fifth_team_wins_for_evil_but_never_by_a_timeout(unvoted):
    state = propose(reject(give(new_game(plots="king_returns", fifth_unvoted=unvoted), 3), 4))
    state = state if unvoted else vote(state)
    assert play_plot(state).board.ending is Ending.FIVE_REJECTIONS
    late = apply(state, TimeOut())
    assert (late.board.phase, held_plots(late.board)) == (Phase.QUEST, [(3, "king_returns")])


def test_we_found_you_asks_the_member_again_and_shows_the_card_that_counts():
    state = propose(give(new_game(SEVEN, plots="we_found_you king_returns"), 1, 6), [0, 4])
    state = vote(apply(apply(state, PlayCard(4, False)), PlayCard(0, True)))
    assert state.board.asked.card == "king_returns"
    state = play_plot(keep_plot(state), 4)
    assert state.awaited == (4,)
    assert CardShown(4, success=False) in cards(state, fails=[4]).board.history
    assert CardShown(4, success=True) in apply(state, TimeOut()).board.history


def test_ambush_comes_before_excalibur_and_never_twice_for_one_card():
    state = give(new_game(SEVEN, plots="ambush ambush", excalibur=True), 6, 2)
    state = play_plot(quest(state, fails=[4], team=[1, 4], excalibur=1), 4)
    assert view(state, 2).me.insights == (Insight(2, Source.AMBUSH, 4, Side.EVIL),)
    assert state.board.asked == Ask(6, "ambush", (1,))
    state = apply(keep_plot(state), Flip(1, 4))
    assert state.board.results[0] is True


def test_nobody_is_asked_about_an_ambush_with_no_card_left_to_see():
    state = play_plot(quest(give(new_game(SEVEN, plots="ambush ambush"), 1, 2), team=[2, 4]), 4)
    assert (state.board.phase, held_plots(state.board)) == (Phase.PROPOSE, [(2, "ambush")])


def test_charge_votes_first_in_the_open_and_for_good():
    state = propose(give(new_game(plots="charge"), 2))
    assert state.awaited == (2,)
    state = apply(apply(state, CastVote(0, False)), CastVote(2, True))
    assert (view(state).board.first_approvals, state.awaited) == ((2,), (1, 3, 4))
    assert apply(state, CastVote(2, True)) == apply(state, Vacate(2)) == state
    assert refusal(apply, state, CastVote(2, False)) is Reason.VOTES_FIRST


def test_a_late_charge_abstains_and_the_others_get_a_whole_step():
    state = apply(propose(give(new_game(plots="charge"), 2)), TimeOut())
    assert (state.board.deserted, state.awaited) == (False, (0, 1, 3, 4))
    assert refusal(apply, state, CastVote(2, True)) is Reason.VOTES_FIRST
    turns = timeline(view(vote(state, absent=[2])))
    assert [(each.step, each.seat) for each in absences(turns)] == [(3, 2)]


def test_restore_your_honor_takes_a_step_only_if_there_is_a_choice():
    nothing = give(new_game(plots="restore_honor"), 1)
    assert (nothing.board.phase, held_plots(nothing.board)) == (Phase.PROPOSE, [])
    one = give(new_game(SEVEN, plots="restore_honor charge"), 1, 2)
    assert (one.board.phase, held_plots(one.board)) == (Phase.PROPOSE, [(1, "charge")])
    state = give(new_game(SEVEN, plots="king_returns king_returns restore_honor ambush"), 2, 3)
    state = give(cards(keep_plot(keep_plot(vote(propose(state))))), 4, 3)
    assert refusal(play_plot, state, 2, "ambush") is Reason.PLOT_NOT_HELD
    assert (4, "ambush") in held_plots(play_plot(state, 3, "ambush").board)


def test_sides_are_checked_and_shown_from_the_leader_in_seat_order():
    roles = "merlin percival troublemaker servant assassin morgana oberon"
    state = give(new_game(roles, plots="are_you_the_one true_nature"), 6, 2)
    assert refusal(apply, state, KeepPlot(2, "true_nature")) is Reason.PLOT_MUST_BE_PLAYED
    state = play_plot(state, 1)
    assert state.board.candidates == (0, 5)
    state = play_plot(state, 0)
    assert state.insights == (
        Insight(1, Source.PLOT, 2, Side.EVIL),
        Insight(6, Source.PLOT, 0, Side.GOOD),
    )
    assert [(check.seat, check.about) for check in public_checks(state.board)] == [(1, 2), (6, 0)]


@pytest.mark.parametrize("drawn", ["strength ambush", "ambush strength"])
def test_the_leader_keeps_show_your_strength_unless_they_are_away(drawn):
    state = new_game(SEVEN, plots=drawn)
    assert state.board.asked.card == "ambush"
    late = apply(state, TimeOut())
    assert (late.board.phase, held_plots(late.board)) == (Phase.PROPOSE, [])
    state = give(state, 3)
    assert state.board.asked == Ask(0, "strength", (1, 2, 3, 4, 5, 6))
    state = play_plot(state, 5)
    assert state.insights == (Insight(5, Source.PLOT, 0, Side.GOOD),)
    assert (state.board.phase, held_plots(state.board)) == (Phase.PROPOSE, [(3, "ambush")])


def test_time_discards_what_is_not_given_or_is_for_use_at_once():
    state = new_game(SEVEN, plots="true_nature ambush")
    for late in (apply(state, TimeOut()), apply(apply(give(state, 1), TimeOut()), TimeOut())):
        assert (late.board.phase, late.board.leader) == (Phase.PROPOSE, 0)
        assert (held_plots(late.board), late.insights) == ([], ())
