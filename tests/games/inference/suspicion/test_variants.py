"""What the variants show. Seats: 0 Merlin, 1 Percival, 2 a servant, 3 the Assassin, 4 Morgana."""

import pytest

from games.inference.review import merlin_guess, suspicion_by_step, turning_point
from games.inference.suspicion import suspicion
from games.inference.suspicion.observations import observations_of
from games.replay.rebuilding import steps_of
from games.rules.board import QuestPlayed
from games.rules.engine import flow
from games.rules.engine.play import apply
from games.rules.moves import Inspect, PlayCard
from games.rules.roles import Side
from games.rules.variants.ladies import OtherLady
from games.rules.view import view
from tests.games.inference.suspicion.test_belief import evil
from tests.support.games.rules import (
    SEVEN,
    claim,
    give,
    keep_plot,
    new_game,
    play_plot,
    propose,
    quest,
    reject,
    vote,
)


def held(card, holder, *roles):
    return give(new_game(*roles, plots=card), holder)


def test_a_shown_fail_convicts_and_a_shown_success_convicts_the_other_member():
    for shown in (3, 1):
        state = play_plot(vote(propose(held("we_found_you", 2), (1, 3))), shown)
        state = apply(apply(state, PlayCard(1, True)), PlayCard(3, False))
        assert evil(state)[3] == pytest.approx(1)


@pytest.mark.parametrize(("target", "said"), [(3, Side.EVIL), (1, Side.GOOD)])
def test_an_ambush_is_proof_to_its_holder_and_hearsay_to_the_rest(target, said):
    state = play_plot(quest(held("ambush", 2), fails=[3], team=(1, 3)), target)
    assert evil(state, 2)[3] == pytest.approx(1)
    assert evil(state)[3] < evil(claim(state, 2, check=0, side=said))[3] < 1


def test_a_side_that_is_shown_is_learned_by_the_one_picked():
    by_card = play_plot(held("true_nature", 3), 2)
    by_sire = apply(quest(quest(new_game(lady=OtherLady.SIRE))), Inspect(4, 2))
    for state, shower in ((by_card, 3), (by_sire, 4)):
        assert evil(state, 2)[shower] == pytest.approx(1)
        assert evil(state)[shower] < evil(claim(state, 2, check=0, side=Side.EVIL))[shower] < 1


def test_the_wraith_is_hidden_from_merlin_and_from_evil():
    state = new_game("merlin percival servant assassin wraith")
    assert evil(state, 0) == pytest.approx([0, 1 / 3, 1 / 3, 1, 1 / 3])
    assert evil(state, 3) == pytest.approx([0.25, 0.25, 0.25, 1, 0.25])


def test_a_role_that_was_seen_rules_out_other_deals():
    """The Assassin is then known to be no Lancelot, and so to stay Evil when they swap."""
    roles = "merlin good_lancelot servant evil_lancelot assassin"
    swap = {"lancelot_cards": (True, False, False)}
    for sees_roles in (False, True):
        state = quest(quest(new_game(roles, merlin_sees_roles=sees_roles, **swap)))
        assert (evil(state, 0)[4] == pytest.approx(1)) == sees_roles
    roles = "merlin assassin good_lancelot evil_lancelot servant"
    for lady in (True, OtherLady.SEA):
        state = apply(quest(quest(new_game(roles, lady=lady, **swap))), Inspect(4, 1))
        assert (evil(state, 4)[1] == pytest.approx(1)) == (lady is OtherLady.SEA)


def test_an_overturn_and_a_taken_lead_set_their_player_against_those_whom_they_thwart():
    approved = vote(propose(held("king_returns", 2), (0, 1)))
    before, after = (suspicion(view(each)) for each in (approved, play_plot(approved)))
    assert after.given(good=[2]).evil[1] > before.given(good=[2]).evil[1]
    taken = suspicion(view(play_plot(held("lead_to_victory", 2))))
    assert taken.teams[0, 2] < taken.teams[1, 2]


def test_a_secret_vote_counts_for_nobody_unless_all_voted_alike():
    def voters(approve):
        state = vote(propose(new_game(secret_votes=True)), approve)
        (seen,) = observations_of(state.board)
        assert observations_of(flow.end(state, None).board) == [seen]
        return seen.approvers, seen.rejecters

    assert [voters(each) for each in ([0, 1, 2], [4], None, [])] == [
        (0, 0),
        (0, 0),
        (31, 0),
        (0, 31),
    ]


def test_the_analysis_of_a_finished_game_reads_no_secret_vote():
    def analysis(approve):
        state = vote(propose(reject(new_game(SEVEN, secret_votes=True)), (4, 5)), approve)
        steps = steps_of(flow.end(quest(state), None))
        return suspicion_by_step(steps), merlin_guess(steps)

    assert analysis([0, 1]) == analysis([4, 5])
    assert analysis([0, 1])[1].tells == []


def test_the_turning_point_is_the_quest_and_not_the_card_that_was_kept_before_its_result():
    state = keep_plot(quest(held("ambush", 2), fails=[3, 4]))
    assert isinstance(turning_point(steps_of(flow.end(state, None))).event, QuestPlayed)
