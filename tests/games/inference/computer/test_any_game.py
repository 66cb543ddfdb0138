"""Properties of every choice, over random sizes, decks and options."""

from random import Random

import pytest
from msgspec.structs import replace

from games.inference.computer import choose_ahead, choose_move
from games.inference.level import Level
from games.rules.ahead.deciding import decide
from games.rules.board import Phase, PlotGiven, PlotsDrawn
from games.rules.deal import assassin_candidates, build_deck, deal_cards
from games.rules.engine import flow
from games.rules.engine.play import apply
from games.rules.moves import (
    CastVote,
    Flip,
    GivePlot,
    Inspect,
    KeepPlot,
    PlayCard,
    PlayPlot,
    Propose,
)
from games.rules.refusals import IllegalMove
from games.rules.timeline import PlotTurn, timeline
from games.rules.view import view
from tests.support.games.rules import new_game, random_game, random_setup


@pytest.mark.parametrize("seed", range(30))
def test_computers_play_any_game_to_its_end(seed):
    rng = Random(seed)
    size = 5 + seed % 6
    special, options = random_setup(rng, size)
    state = flow.begin(deal_cards(build_deck(size, special), options, rng), options)
    while state.board.phase is not Phase.OVER:
        seat = rng.choice(state.awaited)
        move = choose_move(view(state, seat), rng, rng.choice(list(Level)))
        assert move.seat == seat
        state = apply(state, move)
    assert state.board.ending is not None
    if state.board.ending == "five_rejections":
        assert state.side(timeline(view(state))[-1].overturned_by.holder) == "evil"


@pytest.mark.parametrize("seed", range(30))
def test_a_computer_can_take_over_any_seat_after_any_play(seed):
    rng = Random(seed)
    for state in random_game(seed)[:-1]:
        seat = rng.choice(state.awaited)
        assert apply(state, choose_move(view(state, seat), rng)) != state
        for edit in choose_ahead(view(state, seat), rng):
            assert decide(state, seat, edit).resolves


def plot_moves(*turns):
    for event in (turn.event for turn in turns):
        if isinstance(event, PlotGiven):
            yield GivePlot(event.leader, event.card, event.holder)
        elif isinstance(event, PlotsDrawn) or event.unasked:
            continue
        elif event.played:
            yield PlayPlot(event.holder, event.card, event.target, event.taken)
        else:
            yield KeepPlot(event.holder, event.card)


def moves_behind(state, seat, rng):
    """The moves of every decided step, in a game with no timeouts."""
    for turn in timeline(view(flow.end(state, None))):
        if isinstance(turn, PlotTurn):
            yield from plot_moves(turn)
            continue
        proposal, vote = turn.proposal, turn.vote
        yield Propose(proposal.leader, proposal.team, proposal.quest, proposal.excalibur)
        voters = sorted(vote.approved_by + vote.rejected_by, key=turn.step_of_vote)
        approvals = vote.approved_by
        if state.board.options.secret_votes and not vote.unvoted:
            # Other secret votes, with the same count.
            sealed = [each for each in voters if each not in (seat, *vote.first_voters)]
            others = rng.sample(sealed, len({*sealed} & {*approvals}))
            approvals = {*approvals} - {*sealed} | {*others}
        yield from (CastVote(each, each in approvals) for each in voters)
        yield from plot_moves(*turn.plots_before_quest)
        if turn.cards:
            yield from (PlayCard(each, turn.known_card(each)) for each in proposal.team)
        yield from plot_moves(*turn.plots_after_cards)
        if turn.excalibur:
            yield Flip(turn.excalibur.holder, turn.excalibur.target)
        if turn.lady:
            yield Inspect(turn.lady.holder, turn.lady.target)


def with_other_secrets(state, seat, rng):
    """The same public game played from another deal, with other hidden votes and cards."""
    roles = list(state.deal.roles)
    one, other = rng.sample([each for each in state.board.seats if each != seat], 2)
    roles[one], roles[other] = roles[other], roles[one]
    deal = replace(
        state.deal,
        roles=tuple(roles),
        assassin=rng.choice(assassin_candidates(tuple(roles)) or [None]),
    )
    twin = flow.begin(deal, state.board.options)
    try:
        for move in moves_behind(state, seat, rng):
            twin = apply(twin, move)
        if state.board.phase is Phase.VOTE:
            twin = replace(twin, board=state.board)
            twin = replace(twin, approvals=state.board.first_approvals)
            for voter in {*state.board.voted} - {*state.board.first_voters}:
                twin = apply(twin, CastVote(voter, rng.random() < 0.5))
        for member in set(state.played) - {seat}:
            twin = apply(twin, PlayCard(member, rng.random() < 0.5))
    except IllegalMove:
        return None
    return twin


def test_a_secret_outside_the_view_never_changes_a_choice():
    phases = []
    for seed in range(60):
        rng = Random(seed)
        for state in random_game(seed, timeouts=0)[:-1]:
            if state.board.phase is Phase.VOTE and rng.random() < 0.9:
                continue
            seat = rng.choice(state.awaited)
            twin = with_other_secrets(state, seat, rng)
            if twin and twin != state and view(twin, seat) == view(state, seat):
                for choose in (choose_move, choose_ahead):
                    ours, theirs = (
                        choose(view(each, seat), Random(seed)) for each in (state, twin)
                    )
                    assert ours == theirs
                phases.append(state.board.phase)
    assert len(phases) > 200
    assert set(phases) == set(Phase) - {Phase.OVER}


@pytest.mark.parametrize("seat", [None, 3])
def test_only_an_awaited_seat_gets_a_move(seat):
    with pytest.raises(ValueError, match="awaited"):
        choose_move(view(new_game(), seat), Random(0))
