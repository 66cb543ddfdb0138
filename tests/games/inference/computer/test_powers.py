"""The Lady, Excalibur and the assassin's knife in a computer's hands."""

from collections import Counter
from random import Random

import pytest

from games.inference.computer import choose_move
from games.inference.computer.excalibur import hand_over
from games.inference.computer.mind import Mind
from games.inference.level import Level
from games.rules.engine.play import apply
from games.rules.moves import Flip, Propose
from games.rules.view import view
from tests.support.games.rules import SEVEN, new_game, propose, quest, vote


def moves(state, level=Level.STRONG):
    seen = view(state, state.awaited[0])
    return [choose_move(seen, Random(seed), level) for seed in range(40)]


def targets(state, level=Level.STRONG):
    return {move.target for move in moves(state, level)}


def named(state, level=Level.STRONG):
    return Counter(move.named for move in moves(state, level))


def test_only_easy_wastes_the_lady_on_someone_it_knows():
    state = new_game("merlin percival assassin servant morgana oberon servant", lady=True)
    state = quest(quest(state, fails=[2], team=[2, 6]))
    assert 2 not in targets(state)
    assert len(targets(state)) > 1
    assert 2 in targets(state, Level.EASY)


def test_merlin_and_evil_inspect_whom_a_servant_would():
    def inspections(holder, other):
        roles = f"percival {other[0]} {other[1]} assassin {holder}"
        return moves(quest(quest(new_game(roles, lady=True))))

    assert inspections("merlin", ["servant", "morgana"]) == inspections(
        "morgana", ["servant", "merlin"]
    )


def test_evil_does_not_show_itself_by_handing_excalibur_to_a_suspect():
    state = new_game("merlin percival assassin servant morgana", excalibur=True)
    state = apply(quest(state, [4], [2, 4], excalibur=4), Flip(4, None))
    state = apply(quest(state, [4], [1, 2, 4], excalibur=4), Flip(4, None))
    minds = (Mind(view(state, 2), Random(seed), Level.STRONG) for seed in range(10))
    assert {hand_over(mind, Propose(2, (3, 4))).excalibur for mind in minds} == {3}


def test_evil_does_not_pass_in_secret_and_then_flip_in_public():
    assert targets(quest(new_game(excalibur=True), team=[0, 3], excalibur=3)) == {None}


def test_evil_adds_the_second_fail_with_excalibur_but_never_a_needless_one():
    state = new_game(SEVEN.replace("oberon", "minion"), excalibur=True, targeting=True)
    assert targets(quest(state, [4], [1, 2, 3, 4], quest=3, excalibur=4)) <= {1, 2, 3}
    assert targets(quest(state, [4], [1, 2, 4], quest=1, excalibur=4)) == {None}


def test_good_turns_a_card_that_is_surely_a_fail():
    state = apply(quest(new_game(excalibur=True), [3, 4], excalibur=3), Flip(3, None))
    assert targets(quest(state, [3], [1, 2, 3], excalibur=2)) == {3}


def two_stand_together(roles):
    """Seats 1 and 2 pick each other, and back only the teams that have both."""
    state = new_game(roles)
    for _ in range(3):
        size = state.board.team_size(state.board.open_quests[0])
        for _ in range(4):
            if state.board.leader in (1, 2):
                state = vote(propose(state, [1, 2, 6][:size]), approve=[1, 2])
            else:
                state = vote(propose(state, [4, 5, 6][:size]), approve=[0, 4, 5])
        state = quest(state, team=[1, 2, 3][:size])
    return state


@pytest.mark.parametrize("first", ["merlin", "servant"])
def test_the_assassin_names_lovers_who_have_shown_themselves(first):
    state = two_stand_together(f"{first} lover lover servant assassin minion minion")
    assert set(named(state)) == {(1, 2)}


def test_with_little_to_go_on_one_merlin_is_a_better_guess_than_two_lovers():
    state = new_game("merlin lover lover servant servant servant assassin minion minion")
    for team in ([3, 4, 5], [0, 3, 4, 5], [1, 3, 4, 5]):
        state = quest(state, team=team)
    assert {len(seats) for seats in named(state)} == {1}


def test_an_easy_assassin_goes_by_a_hunch_but_never_names_a_fellow():
    state = quest(quest(quest(new_game())))
    assert set(named(state, Level.EASY)) == {(0,), (1,), (2,)}
