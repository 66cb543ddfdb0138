"""The variants that change who learns what."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from games.rules.board import Phase, Voted
from games.rules.claims import heard_claims
from games.rules.deal import assassin_candidates
from games.rules.engine import flow
from games.rules.engine.play import apply
from games.rules.moves import CastVote, Inspect
from games.rules.refusals import IllegalMove
from games.rules.roles import Side
from games.rules.state import Insight, Source
from games.rules.timeline import team_turns, timeline
from games.rules.variants.ladies import OtherLady
from games.rules.view import covered, view
from tests.support.games.rules import claim, give, new_game, propose, quest, random_game, vote

ODD = "merlin troublemaker servant trickster morgana wraith servant"


def inspected(lady, target):
    return apply(quest(quest(new_game(ODD, lady=lady))), Inspect(6, target))


def test_the_wraith_sees_nobody_and_nobody_sees_it():
    state = new_game(ODD)
    assert [view(state, seat).me.sees for seat in (0, 3, 5)] == [(3, 4), (4,), ()]
    assert assassin_candidates(state.deal.roles) == [3, 4]


def test_merlin_alone_sees_roles_and_only_by_the_option():
    state = new_game(ODD, merlin_sees_roles=True)
    assert view(state, 0).me.seen_roles == ("trickster", "morgana")
    assert not any(view(state, seat).me.seen_roles for seat in range(1, 7))
    assert view(new_game(ODD), 0).me.seen_roles == covered(view(state, 0)).me.seen_roles == ()


@pytest.mark.parametrize(
    ("target", "side", "role"),
    [
        (0, Side.GOOD, None),
        (1, Side.EVIL, "minion"),
        (3, Side.GOOD, None),
        (5, Side.EVIL, "wraith"),
    ],
)
def test_the_lady_of_the_sea_shows_the_role_of_whoever_shows_as_evil(target, side, role):
    assert inspected(OtherLady.SEA, target).insights == (
        Insight(6, Source.LADY, target, side, role),
    )
    assert inspected(True, target).insights[0].role is None


def test_an_announced_role_is_judged_against_what_was_shown():
    state = inspected(OtherLady.SEA, 1)
    for role in ("minion", "morgana", None):
        state = claim(state, 6, role, check=0, side=Side.EVIL)
    assert [each.is_true for each in heard_claims(view(flow.end(state, None)))] == [
        True,
        False,
        True,
    ]
    with pytest.raises(IllegalMove):
        claim(inspected(True, 1), 6, "morgana", check=0, side=Side.EVIL)


def test_the_ref_of_the_rain_comes_only_after_a_failed_quest():
    state = new_game(lady=OtherLady.RAIN)
    assert quest(state, fails=[3]).board.phase is Phase.LADY
    assert quest(quest(state)).board.phase is Phase.PROPOSE


def test_the_sire_shows_its_holder_to_the_one_picked_who_may_announce_it():
    state = inspected(OtherLady.SIRE, 4)
    assert (state.insights, state.board.lady) == ((Insight(4, Source.LADY, 6, Side.GOOD),), 4)
    assert claim(state, 4, check=0, side=Side.EVIL).board.claims
    with pytest.raises(IllegalMove):
        claim(state, 6, check=0, side=Side.GOOD)


def test_a_secret_vote_shows_its_count_ones_own_vote_and_a_charges_until_the_end():
    state = propose(give(new_game(plots="charge", secret_votes=True), 2))
    assert covered(view(apply(state, CastVote(1, False)), 1)).me.vote is True
    state = vote(apply(state, CastVote(2, True)), approve=[0], absent=[2])
    (turn,) = team_turns(timeline(view(state, 0)))
    assert (turn.vote.yes, turn.vote.no, turn.own_approval) == (2, 3, True)
    assert (turn.vote.approved_by, turn.vote.rejected_by) == ((2,), ())
    opened = flow.end(state, None).board.history[-1]
    assert (opened.approved_by, opened.rejected_by, opened.is_sealed) == ((0, 2), (1, 3, 4), False)


@settings(max_examples=100)
@given(st.integers(0, 2**32))
def test_two_players_who_swap_their_secret_votes_change_no_other_view(seed):
    for state in random_game(seed):
        board = state.board
        if board.phase is not Phase.VOTE or not board.options.secret_votes or board.is_first_vote:
            continue
        if len(state.awaited) == 2:
            first, second = state.awaited
            one, other = (
                apply(apply(state, CastVote(first, yes)), CastVote(second, not yes))
                for yes in (True, False)
            )
            for seat in {None, *board.seats} - {first, second}:
                assert one.board.phase is Phase.OVER or view(one, seat) == view(other, seat)


@settings(max_examples=100)
@given(st.integers(0, 2**32))
def test_no_view_depends_on_the_plot_cards_to_come_and_every_vote_is_open_at_the_end(seed):
    *live, final = random_game(seed)
    for state in live[::5]:
        blind = replace(state, deal=replace(state.deal, plot_cards=()))
        assert all(view(blind, seat) == view(state, seat) for seat in (None, 0))
    for event in final.board.history:
        if isinstance(event, Voted) and not event.unvoted:
            assert sorted(event.approved_by + event.rejected_by + event.absent) == [
                *final.board.seats
            ]
