import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.inference.decisions import GameIsLive, decisions
from games.replay.rebuilding import steps_of
from games.rules.board import Phase
from games.rules.engine.play import enter
from games.rules.moves import CastVote, PlayCard
from games.rules.timeline import absences, timeline
from games.rules.view import view
from tests.support.games.rules import random_game

seeds, timeouts = st.integers(0, 2**32), st.sampled_from([0, 0.2])


@settings(max_examples=40)
@given(seeds, timeouts)
def test_a_decision_is_a_legal_move_with_what_its_maker_knew_then(seed, timeouts):
    final = random_game(seed, timeouts, claims=0.1)[-1]
    steps = steps_of(final)
    made = decisions(steps)
    missed = {(each.step, each.seat) for each in absences(timeline(view(final)))}
    for step, move, seen in made:
        assert (seen.board.step, seen.me.seat, seen.reveal) == (step, move.seat, None)
        assert seen.me.awaited
        assert (step, move.seat) not in missed
        assert enter(steps[step - 1], move) != steps[step - 1]
        assert not (isinstance(move, PlayCard) and seen.me.forced_card is not None)
        # What was said during a vote or a quest may have come after this seat's move.
        last_heard = step - isinstance(move, CastVote | PlayCard)
        assert seen.board.claims == tuple(c for c in final.board.claims if c.step <= last_heard)
    assert decisions(steps, 2) == [each for each in made if each.move.seat == 2]


@settings(max_examples=20)
@given(seeds)
def test_without_timeouts_every_step_but_a_quest_or_a_plot_has_a_decision_of_all_who_were_awaited(
    seed,
):
    steps = steps_of(random_game(seed, 0)[-1])
    made = {(each.step, each.move.seat) for each in decisions(steps)}
    for state in steps:
        if state.board.phase not in (Phase.QUEST, Phase.PLOT):
            assert {(state.board.step, seat) for seat in state.awaited} <= made


def test_a_live_game_is_refused():
    with pytest.raises(GameIsLive):
        decisions(random_game(1, 0)[:3])
