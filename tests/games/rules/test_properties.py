"""Over every size, deck and combination of options."""

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from games.rules.board import Phase, QuestPlayed, Voted
from games.rules.state import Draft, State
from games.rules.variants.plots import Effect
from games.rules.view import view
from tests.support.games.rules import random_game

seeds = st.integers(0, 2**32)


@settings(max_examples=300)
@given(seeds, st.sampled_from([0, 0.05, 0.4]))
def test_every_game_ends_by_the_rules_and_can_be_stored(seed, timeouts):
    states = random_game(seed, timeouts)
    assert all(state.awaited for state in states[:-1])
    final = states[-1]
    results = final.board.results
    assert 3 in (results.count(True), results.count(False)) or final.board.rejections == 5
    assert msgspec.json.decode(msgspec.json.encode(final), type=State) == final


@settings(max_examples=200)
@given(seeds)
def test_absence_never_brings_the_fifth_rejection_or_an_avoidable_fail(seed):
    final = random_game(seed, timeouts=0.25)[-1]
    history = final.board.history
    if final.board.rejections == 5:
        fifth = [event for event in history if isinstance(event, Voted)][-1]
        assert 2 * len(fifth.rejected_by) >= final.board.size or history[-1].does(Effect.OVERTURN)
    assert len(final.cards) == sum(isinstance(event, QuestPlayed) for event in history)
    for cards in final.cards:
        assert all(final.role(seat).must_fail for seat in set(cards.absent) & set(cards.failed_by))


@settings(max_examples=100)
@given(seeds)
def test_a_view_holds_nobody_elses_vote_card_picks_or_insights(seed):
    for state in random_game(seed)[:-1:3]:
        for seat in state.board.seats:

            def own(seats, seat=seat):
                return tuple(each for each in seats if each == seat)

            stripped = replace(
                state,
                approvals=own(state.approvals),
                ballots=tuple(map(own, state.ballots)),
                played=own(state.played),
                failing=own(state.failing),
                cards=tuple(
                    replace(c, failed_by=own(c.failed_by), absent=own(c.absent))
                    for c in state.cards
                ),
                insights=tuple(each for each in state.insights if each.seat == seat),
                draft=state.draft if seat in state.awaited else Draft(seats=(0,)),
            )
            assert state.board.phase is not Phase.OVER
            assert view(stripped, seat) == view(state, seat)
