from random import Random

import pytest

from games.inference.review import evil_seats
from games.inference.suspicion import suspicion, suspicions
from games.rules.board import Phase
from games.rules.engine.play import apply
from games.rules.moves import Assassinate, Flip, Inspect
from games.rules.view import view
from tests.support.games.rules import SEVEN, new_game, propose, quest, random_game, vote


def evil(state, seat=None):
    return suspicion(view(state, seat)).evil


def test_before_any_move_every_team_is_as_likely():
    belief = suspicion(view(new_game()))
    assert list(belief.teams.values()) == pytest.approx([0.1] * 10)
    assert belief.merlin == pytest.approx([0.2] * 5)


def test_merlin_knows_all_of_evil_but_mordred():
    state = new_game("merlin percival servant mordred morgana")
    assert evil(state, 0) == pytest.approx([0, 1 / 3, 1 / 3, 1 / 3, 1])


def test_percival_knows_that_one_of_two_is_merlin_and_the_other_evil():
    belief = suspicion(view(new_game(), 1))
    assert belief.merlin == pytest.approx([0.5, 0, 0, 0, 0.5])
    assert belief.teams[0, 4] == 0


def test_evil_does_not_know_oberon():
    assert evil(new_game(SEVEN), 4) == pytest.approx([0.2, 0.2, 0.2, 0.2, 1, 1, 0.2])


def test_a_fail_on_a_team_of_two_convicts_the_other_member():
    state = quest(new_game(), fails=[3], team=[2, 3])
    assert evil(state, 2)[3] == pytest.approx(1)
    assert 0.5 < evil(state)[3] < 0.9


def test_oberon_learns_of_a_fellow_from_a_fail_that_was_not_his():
    state = quest(new_game(SEVEN), fails=[4], team=[4, 6])
    assert evil(state, 6)[4] == pytest.approx(1)


def test_approving_a_failed_team_from_outside_it_looks_evil():
    state = quest(quest(new_game()), team=[0, 1, 2])
    state = vote(propose(state, [2, 3]), approve=[2, 3, 4])
    assert evil(state)[4] > max(evil(state)[:2])


@pytest.mark.parametrize(("last_role", "certain"), [("minion", True), ("trickster", False)])
def test_the_lady_is_believed_unless_a_role_can_fool_her(last_role, certain):
    state = new_game(f"merlin percival {last_role} assassin servant", lady=True)
    state = apply(quest(quest(state)), Inspect(4, 1))
    assert (evil(state, 4)[1] == 0) is certain
    assert evil(state)[1] > 0


def test_a_fail_made_by_excalibur_convicts_nobody():
    state = quest(new_game(excalibur=True), team=[0, 1], excalibur=1)
    state = apply(state, Flip(1, 0))
    assert suspicion(view(state)).teams[3, 4] > 0


def test_a_lancelot_knows_that_he_has_changed_sides():
    roles = "merlin good_lancelot servant assassin evil_lancelot"
    state = quest(quest(new_game(roles, lancelot_cards=(True, False, False))))
    assert evil(state, 1)[1] == pytest.approx(1)
    assert evil(state, 4)[4] == 0


def test_the_assassination_and_the_reveal_are_not_used():
    state = quest(quest(quest(new_game())))
    assert evil(apply(state, Assassinate(3, (0,)))) == evil(state)


def test_without_merlin_nobody_is_merlin():
    belief = suspicion(view(new_game("servant servant servant minion minion")))
    assert belief.likeliest_merlin is None
    assert not any(belief.merlin)


@pytest.mark.parametrize("seed", range(60))
def test_no_view_ever_rules_out_the_truth(seed):
    states = random_game(seed)
    states = [state for state in states if state.board.phase is not Phase.VOTE]
    seat = Random(seed).choice([None, *states[0].board.seats])
    beliefs = suspicions([view(state, seat) for state in states])
    for state, belief in zip(states, beliefs, strict=True):
        assert belief.chances.sum() == pytest.approx(1)
        assert belief.teams[evil_seats(state)] > 0
        if "merlin" in state.deal.roles:
            assert belief.merlin[state.deal.roles.index("merlin")] > 0
    # Nothing from later in the game shows in an earlier step.
    middle = len(states) // 2
    assert beliefs[middle].evil == pytest.approx(evil(states[middle], seat), abs=1e-4)
