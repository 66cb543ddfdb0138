"""What computer players say, and that speaking gives nothing away."""

from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from games.inference.computer import choose_claim, claiming
from games.inference.computer.mind import Mind
from games.inference.level import Level
from games.rules.claims import with_claim
from games.rules.engine.play import apply
from games.rules.moves import CastVote, Flip, Inspect
from games.rules.roles import Side
from games.rules.view import view
from tests.support.games.rules import FIVE, SEVEN, claim, new_game, propose, quest, random_game

GOOD_LADY = "merlin assassin morgana percival servant"


def words(state, seat, level=Level.STRONG, times=60):
    seen = view(state, seat)
    return [choose_claim(seen, Random(seed), level) for seed in range(times)]


def sides(state, seat, level=Level.STRONG):
    return Counter(each.side for each in words(state, seat, level))


def inspected(roles, target):
    """By seat 4, after a team of seats 0 to 2 has failed if it could."""
    return apply(quest(quest(new_game(roles, lady=True)), fails=[0, 1, 2]), Inspect(4, target))


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize(("target", "side"), [(3, Side.GOOD), (1, Side.EVIL)])
def test_good_says_what_it_saw(target, side, level):
    assert set(sides(inspected(GOOD_LADY, target), 4, level)) == {side}


def test_evil_mostly_vouches_for_a_fellow_and_sometimes_frames_someone_good():
    roles = "merlin percival assassin servant morgana"
    of_fellow, of_good = (sides(inspected(roles, target), 4, Level.EASY) for target in (2, 1))
    assert of_fellow[Side.GOOD] > of_fellow[Side.EVIL] > 0
    assert of_good[Side.GOOD] > of_good[Side.EVIL] > 0


def test_only_easy_evil_tells_a_lie_that_everyone_can_see_through():
    state = quest(new_game(lady=True), fails=[3], team=[3, 4])
    state = apply(quest(state), Inspect(4, 3))
    assert set(sides(state, 4)) == {Side.EVIL}
    assert Side.GOOD in sides(state, 4, Level.EASY)


def test_an_unlikely_story_is_no_proof_of_good(monkeypatch):
    monkeypatch.setattr(claiming, "_credit", lambda side, *_: 0.05 if side is Side.EVIL else 0.95)
    said = sides(inspected("merlin percival assassin servant morgana", 1), 4)
    assert 0 < said[Side.EVIL] < said[Side.GOOD] / 4


def test_evil_owns_up_to_a_card_that_the_result_has_shown():
    state = apply(quest(new_game(excalibur=True), [3], [3, 4], excalibur=4), Flip(4, 3))
    assert set(sides(state, 4)) == {Side.EVIL}


def test_a_liar_keeps_to_its_story():
    state = inspected("merlin percival assassin servant morgana", 1)
    accusing, clearing = (
        Mind(view(propose(claim(state, 4, check=0, side=side)), 4), Random(0), Level.STRONG)
        for side in (Side.EVIL, Side.GOOD)
    )
    assert accusing.cover.evil[1] > 0.5 > clearing.cover.evil[1]


def test_a_check_is_announced_once_and_only_by_its_maker():
    state = inspected(GOOD_LADY, 1)
    assert set(words(state, 0)) == {None}
    assert set(words(claim(state, 4, check=0, side=Side.GOOD), 4)) == {None}


def percival_rates(rival=None):
    """How often each role names Percival on leading, in seat 1."""
    rates = {}
    for role in dict.fromkeys(SEVEN.split()):
        roles = [*SEVEN.split()]
        roles.remove(role)
        roles.insert(1, role)
        state = quest(new_game(" ".join(roles)), fails=[roles.index("assassin")])
        if rival and roles.index(rival) != 1:
            state = claim(state, roles.index(rival), "percival")
        said = words(propose(state), 1, times=1500)
        rates[role] = sum(each is not None for each in said) / len(said)
    return rates


def test_percival_is_claimed_rarely_and_as_often_by_evil_and_merlin_as_by_the_rest():
    rates = percival_rates()
    assert 0 < rates["percival"] < 0.1
    the_rest = (rates["percival"] + 2 * rates["servant"]) / 3
    for role in ("merlin", "assassin", "morgana", "oberon"):
        assert rates[role] == pytest.approx(the_rest, abs=0.007)


def test_a_false_percival_is_often_contradicted_but_not_by_his_fellows():
    rates = percival_rates(rival="assassin")
    assert rates["percival"] > 0.3
    assert rates["morgana"] == rates["servant"] == 0


def test_morgana_cannot_draw_merlin_out_by_claiming_percival():
    rates = percival_rates(rival="morgana")
    the_rest = (rates["percival"] + 2 * rates["servant"]) / 3
    assert 0 < rates["merlin"] == pytest.approx(the_rest, abs=0.02)


def test_percival_never_contradicts_one_whom_he_knows_for_merlin():
    state = quest(new_game("merlin percival servant assassin minion"), fails=[3])
    assert set(words(propose(claim(state, 0, "percival")), 1)) == {None}


def test_nobody_names_a_role_before_a_failure_or_twice_or_when_voting():
    failed = quest(new_game(FIVE), fails=[3])
    for state in (
        propose(quest(new_game(FIVE))),
        propose(claim(claim(failed, 1, "percival"), 1)),
        apply(propose(failed), CastVote(1, True)),
    ):
        assert set(words(state, 1, times=300)) == {None}


@pytest.mark.parametrize("seed", range(20))
def test_any_role_announces_any_check_at_once_and_may_say_what_it_says(seed):
    states = random_game(seed)
    for before, state in pairwise(states):
        learned = [e for e in state.insights[len(before.insights) :] if e.source != "cleric"]
        seat = learned[0].seat if learned else before.awaited[0]
        said = choose_claim(view(state, seat), Random(seed))
        if learned:
            goes_on = state.board.phase not in ("assassin", "over")
            assert (said is not None and said.check is not None) == goes_on
        if said:
            assert with_claim(state.board, said)[-1].seat == seat
