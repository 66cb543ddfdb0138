from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules.board import Phase
from games.rules.engine import flow
from games.rules.engine.play import apply
from games.rules.moves import Flip, Inspect, TimeOut
from games.rules.roles import Side
from games.rules.state import Source
from games.rules.timeline import Absence, TeamTurn, absences, team_turns, timeline
from games.rules.view import view
from tests.support.games.rules import SEVEN, new_game, propose, quest, random_game, reject, vote

seeds = st.integers(0, 2**32)


def turns_in_hindsight(state):
    return timeline(view(flow.end(state, None)))


@settings(max_examples=100)
@given(seeds)
def test_each_turn_agrees_with_the_game_as_it_stood_in_that_step(seed):
    states = random_game(seed, timeouts=0.15)
    by_step = {state.board.step: state for state in states}
    final = states[-1]
    turns = timeline(view(final))
    for turn in team_turns(turns):
        then = by_step[turn.step]
        assert (then.board.phase, then.board.leader) == (Phase.PROPOSE, turn.proposal.leader)
        assert turn.attempt == then.board.rejections + 1
        assert turn.evil == {seat for seat in then.board.seats if then.side(seat) is Side.EVIL}
    sent = [turn for turn in team_turns(turns) if turn.went]
    assert tuple(turn.cards for turn in sent) == final.cards
    learned = [
        turn.all_insights if isinstance(turn, TeamTurn) else [getattr(turn, "insight", None)]
        for turn in turns
    ]
    assert tuple(each for insights in learned for each in insights if each) == final.insights
    told = [[t.vote, *t.aftermath] if isinstance(t, TeamTurn) else [t.event] for t in turns]
    assert tuple(event for events in told for event in events) == final.board.history
    assert all(before.step <= after.step for before, after in pairwise(turns))
    assert all(absence.seat in by_step[absence.step].awaited for absence in absences(turns))


@settings(max_examples=50)
@given(seeds)
def test_a_live_timeline_holds_only_what_its_view_may_know(seed):
    state = random_game(seed, timeouts=0.15)[-2]
    for seat in (None, *state.board.seats):
        turns = timeline(view(state, seat))
        assert not any(absence.is_secret for absence in absences(turns))
        for turn in team_turns(turns):
            assert (turn.evil, turn.cards) == (None, None)
            assert all(insight.seat == seat for insight in turn.insights)
            assert not turn.own_fail or seat in turn.proposal.team


def test_a_seat_finds_what_it_learned_in_the_turn_in_which_it_learned_it():
    state = new_game(excalibur=True, lady=True)
    state = apply(quest(state, team=[0, 4], excalibur=4), Flip(4, None))
    state = apply(quest(state, fails=[3], team=[1, 3, 4], excalibur=4), Flip(4, 3))
    first, second = timeline(view(apply(state, Inspect(4, 0)), 4))
    assert first.insights == ()
    assert second.learned(Source.EXCALIBUR) is Side.EVIL
    assert [second.known_card(seat) for seat in (1, 3)] == [None, False]
    assert second.learned(Source.LADY) is Side.GOOD


def test_absences_name_their_step_and_whether_they_were_secret():
    state = apply(new_game(), TimeOut())
    state = apply(vote(propose(state, [0, 1]), absent=[4]), TimeOut())
    assert list(absences(turns_in_hindsight(apply(state, TimeOut())))) == [
        Absence(1, 0),
        Absence(3, 4),
        Absence(4, 0, is_secret=True),
        Absence(4, 1, is_secret=True),
    ]


def test_a_right_vote_approves_a_clean_team_and_rejects_any_other():
    state = vote(propose(new_game(), [0, 1]), approve=[0, 3])
    clean, tainted = turns_in_hindsight(vote(propose(state, [0, 3]), approve=[0]))
    assert clean.judged_votes() == {0: True, 1: False, 2: False}
    assert tainted.judged_votes() == {0: False, 1: True, 2: True}


def test_approving_one_evil_member_is_wrong_even_where_a_quest_takes_two_fails():
    state = vote(propose(new_game(SEVEN, targeting=True), [0, 1, 2, 4], quest=3), approve=[0])
    [turn] = turns_in_hindsight(state)
    assert turn.judged_votes() == {0: False, 1: True, 2: True, 3: True}


def test_a_fifth_vote_is_not_judged():
    assert turns_in_hindsight(reject(new_game(), times=5))[-1].judged_votes() == {}
