from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from games.replay.rebuilding import steps_of, views_of
from games.rules.board import Phase
from games.rules.engine import flow
from games.rules.timeline import proposed_in
from games.rules.view import view
from tests.support.games.rules import random_game

seeds, timeouts = st.integers(0, 2**32), st.sampled_from([0, 0.05, 0.4])


def shown_part(state):
    """Without cards played ahead, and without what the engine counts only to go on."""
    state = replace(state, played=(), failing=(), leader_changes=0)
    return state.with_board(leads_passed=0, deserted=False)


def step_starts(states):
    """The first state of each step, as the engine made it."""
    return {state.board.step: shown_part(state) for state in reversed(states)}


@settings(max_examples=300)
@given(seeds, timeouts)
def test_the_rebuilt_steps_are_those_that_were_played(seed, timeouts):
    states = random_game(seed, timeouts, claims=0.1)
    *steps, last = steps_of(states[-1])
    assert last == states[-1]
    assert len(steps) == last.board.step - 1
    played = step_starts(states)
    for step in steps:
        # A step that cards played ahead ended at once was never stored.
        assert step == played.get(step.board.step) or was_skipped(step, played)


def was_skipped(step, played):
    return step.board.phase is Phase.QUEST and step.board.step not in played


@settings(max_examples=40)
@given(seeds, timeouts)
def test_a_game_called_off_in_any_step_keeps_every_step_before(seed, timeouts):
    states = random_game(seed, timeouts)
    whole = steps_of(states[-1])
    for number, state in step_starts(states[:-1]).items():
        # A proposal that was never decided is not in the history.
        kept = proposed_in(state.board) if state.board.phase is Phase.VOTE else number
        assert steps_of(flow.end(state, None))[:-1] == whole[:kept]


def knowledge(seen):
    me = seen.me
    known = me and (me.side, me.is_assassin, me.duty_turn, me.insights, me.own_fails)
    return seen.board, known, seen.reveal


@settings(max_examples=40)
@given(seeds, timeouts, st.sampled_from([None, 0, 1, 2, 3, 4]))
def test_a_live_view_steps_back_to_just_what_its_reader_knew_then(seed, timeouts, seat):
    states = random_game(seed, timeouts, claims=0.1)
    whole = [knowledge(view(step, seat)) for step in steps_of(states[-1])]
    for number, state in step_starts(states).items():
        *earlier, now = views_of(view(state, seat))
        assert now == view(state, seat)
        assert list(map(knowledge, earlier)) == whole[: number - 1]
