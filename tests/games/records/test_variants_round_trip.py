"""Any game with any variants, stopped anywhere, comes back from its record as it was."""

from random import Random

import msgspec
import pytest

from games.records.format import MoveRecord, Played
from games.records.format.course import DrawnPlot
from games.rules.board import Phase
from games.rules.deal import build_deck, deal_cards
from games.rules.engine import flow
from games.rules.engine.play import apply
from games.rules.moves import TimeOut
from tests.support.games.finished import record_of
from tests.support.games.records import read
from tests.support.games.rules import (
    SEVEN,
    give,
    new_game,
    play_plot,
    propose,
    random_claim,
    random_move,
    random_setup,
    vote,
)

AT = "2024-03-13T00:00:00Z"


def states_with_moves(seed):
    rng = Random(seed)
    size = rng.randint(5, 10)
    special, options = random_setup(rng, size)
    options = msgspec.structs.replace(options, plot_cards=seed % 6 > 0)
    state = flow.begin(deal_cards(build_deck(size, special), options, rng), options)
    moves, timeouts = (), rng.choice([0, 0.05, 0.2])
    while state.board.phase is not Phase.OVER:
        if rng.random() < 0.1:
            state = random_claim(state, rng)
        yield state, moves
        move = random_move(state, rng, timeouts)
        moves += (MoveRecord(AT, state.board.step, move),)
        state = apply(state, move)
    yield state, moves


def opened(record):
    (played,) = read(msgspec.json.encode(record))
    assert isinstance(played, Played), played
    return played.state


def course(state):
    return state.board.history, state.board.claims, state.cards, state.insights


@pytest.mark.parametrize("seed", range(36))
def test_a_game_comes_back_whole_or_called_off_in_any_kind_of_step(seed):
    *live, finished = states_with_moves(seed)
    Random(seed).shuffle(live)
    kinds = {(s.board.phase, s.board.occasion, s.board.is_first_vote): (s, m) for s, m in live}
    called_off = [(flow.end(state, None), moves) for state, moves in kinds.values()]
    for state, moves in (finished, *called_off):
        record = record_of(state)
        without_moves = opened(record)
        assert (without_moves.deal, course(without_moves)) == (state.deal, course(state))
        assert record_of(without_moves) == record
        record.moves = moves
        assert opened(record) == state


@pytest.mark.parametrize("drawn", ["strength ambush", "ambush strength"])
def test_the_card_that_the_leader_keeps_comes_back_however_far_it_got(drawn):
    opening = new_game(SEVEN, plots=drawn)
    asked = give(opening, 3)
    late = apply(opening, TimeOut()), apply(asked, TimeOut())
    decided = [*late, play_plot(asked, 5)]
    for state in (opening, asked, *decided, *(vote(propose(each)) for each in decided)):
        final = flow.end(state, None)
        record = record_of(final)
        assert DrawnPlot("strength") in record.all_plots_drawn
        assert course(opened(record)) == course(final)
        assert record_of(opened(record)) == record


@pytest.mark.parametrize("seed", range(36, 72))
def test_what_follows_from_the_rest_may_be_left_out(seed):
    *_live, (state, _moves) = states_with_moves(seed)
    record = record_of(state)
    record.leader_draws = record.plots_undrawn = ()
    for proposal in record.proposals:
        proposal.plots_played = sorted(proposal.plots_played, key=lambda each: each.card)
    assert course(opened(record)) == course(state)
