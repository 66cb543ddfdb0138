"""What players say is evidence, and may be a lie."""

from random import Random

import numpy as np
import pytest

from games.inference.suspicion import suspicion, suspicions
from games.replay.rebuilding import views_of
from games.rules.engine.play import apply
from games.rules.moves import Flip, Inspect
from games.rules.roles import Side
from games.rules.view import view
from tests.support.games.rules import FIVE, SEVEN, claim, new_game, quest, random_game, reject


def inspected(target=2, roles=FIVE, **more):
    """The last seat has used the Lady, and nothing has failed."""
    state = quest(quest(new_game(roles, lady=True, **more)))
    return apply(state, Inspect(state.board.lady, target))


def announce(state, side, **more):
    return claim(state, state.board.size - 1, check=0, side=side, **more)


def odds(state, seat, *, to=None, **given):
    chance = suspicion(view(state, to)).given(**given).evil[seat]
    return chance / (1 - chance)


def shift(before, after, seat, **how):
    """By how much the words multiplied the odds that the seat is Evil."""
    return odds(after, seat, **how) / odds(before, seat, **how)


def chances(state, to=None):
    return suspicion(view(state, to)).chances


def test_an_announcement_counts_for_most_from_someone_good():
    state = inspected()
    accused, cleared = announce(state, Side.EVIL), announce(state, Side.GOOD)
    assert shift(state, cleared, 2) < 1 < shift(state, accused, 2)
    assert shift(state, accused, 2, good=[4]) > 20
    assert shift(state, cleared, 2, good=[4]) < 0.1
    # Evil would sooner frame someone Good than give a fellow away.
    assert shift(state, accused, 2, evil=[4]) < 1


def test_whoever_is_falsely_accused_suspects_the_accuser():
    state = inspected()
    assert shift(state, announce(state, Side.EVIL), 4, to=2) > 10


def test_a_troublemaker_knows_that_the_accusation_is_honest():
    state = inspected(roles="merlin minion troublemaker assassin servant")
    assert shift(state, announce(state, Side.EVIL), 4, to=2) == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize(
    ("roles", "side"),
    [
        ("merlin percival servant trickster morgana", Side.GOOD),
        ("merlin percival troublemaker assassin morgana", Side.EVIL),
    ],
)
def test_a_role_that_fools_the_lady_weakens_what_she_shows(roles, side):
    def strength(state):
        return abs(np.log(shift(state, announce(state, side), 2, good=[4])))

    assert 0 < strength(inspected(roles=roles)) < strength(inspected()) / 2


def test_an_announcement_is_of_the_side_before_the_lancelots_swapped():
    roles = "merlin servant good_lancelot evil_lancelot assassin"
    kept, swapped = (inspected(roles=roles, lancelot_cards=(swap,)) for swap in (False, True))
    kept_shift, swapped_shift = (
        shift(each, announce(each, Side.EVIL), 2, good=[4]) for each in (kept, swapped)
    )
    assert swapped_shift < kept_shift / 3


def test_what_excalibur_is_said_to_have_shown_is_evidence():
    state = apply(quest(new_game(SEVEN, excalibur=True), team=[1, 2], excalibur=2), Flip(2, 1))
    state = apply(quest(state, fails=[4], team=[2, 3, 4], excalibur=2), Flip(2, 3))
    framed = claim(state, 2, check=1, side=Side.EVIL)
    assert shift(state, framed, 2, to=3) > 10
    assert shift(state, claim(state, 2, check=1, side=Side.GOOD), 3, good=[2]) <= 1


def test_a_seat_learns_nothing_from_its_own_words():
    state = inspected()
    said = claim(announce(state, Side.EVIL), 4, "percival")
    assert np.allclose(chances(said, 4), chances(state, 4))


def test_two_who_claim_percival_are_unlikely_both_to_be_good():
    state = new_game(SEVEN)
    one = claim(state, 2, "percival")
    assert 0.5 < shift(state, one, 2) < 1
    assert shift(one, claim(one, 3, "percival"), 3, good=[2]) > 1.5
    assert shift(state, one, 2, to=1) > 3


def test_merlin_cannot_shake_off_the_assassin_by_claiming_percival():
    state = quest(new_game())
    assert np.allclose(chances(claim(state, 0, "percival"), 3), chances(state, 3))


@pytest.mark.parametrize("role", ["merlin", "lover", "servant"])
def test_a_claim_neither_fools_the_assassin_nor_tells_him(role):
    state = quest(new_game("merlin lover lover servant assassin morgana minion"))
    for seat in (0, 1, 3):
        assert np.allclose(chances(claim(state, seat, role), 4), chances(state, 4))


def test_repeating_adds_nothing_and_changing_the_story_wears_it_out():
    state = inspected()
    once = announce(state, Side.EVIL)
    corrected = announce(announce(state, Side.GOOD), Side.EVIL)
    assert np.allclose(chances(corrected), chances(once))
    assert np.allclose(chances(announce(once, Side.EVIL, holder=1)), chances(once))
    assert np.allclose(chances(announce(once, None)), chances(state))
    flipped = once
    for side in (Side.GOOD, Side.EVIL) * 4:
        flipped = announce(flipped, side)
    assert shift(state, flipped, 2) == pytest.approx(1, abs=0.02)


def test_an_earlier_step_hears_only_what_had_been_said():
    state = reject(inspected())
    silent, spoken = (
        suspicions(views_of(view(reject(each)))) for each in (state, announce(state, Side.EVIL))
    )
    differs = [not np.allclose(a.chances, b.chances) for a, b in zip(silent, spoken, strict=True)]
    assert differs.index(True) == state.board.step
    assert all(differs[state.board.step :])


@pytest.mark.parametrize("seed", range(25))
def test_no_words_rule_out_what_the_rules_allow(seed):
    state = random_game(seed, claims=0.5)[-2]
    assert state.board.claims
    for seat in (None, Random(seed).choice(state.board.seats)):
        silent = chances(state.with_board(claims=()), seat)
        assert np.array_equal(chances(state, seat) > 0, silent > 0)
