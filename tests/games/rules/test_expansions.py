import pytest

from games.rules.board import LancelotDrawn, Phase, Revealed
from games.rules.engine.play import apply
from games.rules.moves import Flip, Inspect, TimeOut
from games.rules.refusals import IllegalMove
from games.rules.view import view
from tests.support.games.rules import SEVEN, new_game, propose, quest, vote


def test_excalibur_flips_one_card_and_tells_only_its_holder_what_it_was():
    state = quest(new_game(excalibur=True), fails=[3], team=[1, 3], excalibur=1)
    flipped = apply(state, Flip(1, 3))
    assert flipped.board.results[0] is True
    assert [seat for seat in range(5) if view(flipped, seat).me.insights] == [1]
    assert view(flipped, 1).me.insights[0].side == "evil"
    assert apply(state, Flip(1, None)).board.results[0] is False
    assert apply(state, TimeOut()).board.results[0] is False


def test_excalibur_can_turn_a_success_into_a_fail():
    state = quest(new_game(excalibur=True), team=[0, 1], excalibur=1)
    assert apply(state, Flip(1, 0)).board.results[0] is False


@pytest.mark.parametrize("holder", [None, 0, 2])
def test_excalibur_goes_to_another_member(holder):
    with pytest.raises(IllegalMove):
        propose(new_game(excalibur=True), [0, 1], excalibur=holder)


def test_targeting_keeps_each_quests_size_and_fails_and_opens_the_fifth_late():
    state = new_game(SEVEN, targeting=True, lady=True)
    assert state.board.open_quests == (0, 1, 2, 3)
    state = quest(state, [4], quest=3)
    assert (state.board.results[3], state.board.phase) == (True, Phase.PROPOSE)
    state = quest(state, quest=0)
    assert state.board.phase is Phase.LADY
    assert state.board.open_quests == (1, 2, 4)


def test_the_lancelots_swap_sides_and_cards_with_them():
    roles = "merlin good_lancelot guinevere assassin evil_lancelot"
    state = quest(quest(new_game(roles, lancelot_cards=(True, False, True))), [4])
    assert state.board.history[-1] == LancelotDrawn(True)
    assert [view(state, seat).me.side for seat in (1, 4)] == ["evil", "good"]
    assert quest(state, [4]).board.results[2] is True
    assert quest(state, [1]).board.results[2] is False


@pytest.mark.parametrize(
    ("leader", "shown"), [("servant", "good"), ("troublemaker", "evil"), ("trickster", "good")]
)
def test_the_cleric_learns_how_the_first_leader_appears(leader, shown):
    fifth = "servant" if leader == "trickster" else "minion"
    state = quest(quest(new_game(f"{leader} cleric merlin assassin {fifth}")))
    assert [(each.about, each.side) for each in view(state, 1).me.insights] == [(0, shown)]


def test_the_trickster_fools_the_lady():
    state = quest(quest(new_game("merlin servant trickster assassin servant", lady=True)))
    assert view(apply(state, Inspect(4, 2)), 4).me.insights[0].side == "good"


def test_the_lunatic_fails_whatever_he_presses_and_when_he_is_away():
    state = new_game("lunatic merlin servant servant assassin")
    assert quest(state).board.results[0] is False
    assert apply(vote(propose(state)), TimeOut()).board.results[0] is False


def test_the_brute_can_fail_only_the_first_three_quests():
    state = quest(quest(quest(new_game("merlin servant servant brute assassin")), [3]), [3])
    assert quest(state, [3]).board.results[:4] == (True, False, False, True)


def test_the_revealer_is_shown_once_after_the_second_failed_quest():
    state = quest(new_game("merlin servant servant revealer assassin"), [4])
    assert Revealed(3, "revealer") not in state.board.history
    assert quest(quest(state, [4])).board.history.count(Revealed(3, "revealer")) == 1
