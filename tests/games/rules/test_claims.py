import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.replay.rebuilding import steps_of
from games.rules.claims import MOST_CLAIMS, heard_claims, public_checks
from games.rules.engine import flow
from games.rules.engine.play import apply
from games.rules.moves import Flip, Inspect, TimeOut
from games.rules.refusals import IllegalMove, Reason
from games.rules.roles import Side
from games.rules.state import Source, State
from games.rules.view import view
from tests.support.games.rules import claim, new_game, quest, random_game

seeds = st.integers(0, 2**32)


def inspected(target, roles="merlin troublemaker cleric trickster assassin"):
    """Seat 4 has used the Lady."""
    return apply(quest(quest(new_game(roles, lady=True))), Inspect(4, target))


def truths(state):
    return [heard.is_true for heard in heard_claims(view(flow.end(state, None)))]


def refusal(state, *what, **more):
    with pytest.raises(IllegalMove) as caught:
        claim(state, *what, **more)
    return caught.value.reason


def test_a_role_claim_is_judged_against_the_role_and_only_at_the_end():
    state = claim(claim(new_game(), 0, "merlin"), 4, "merlin")
    for seat in (None, 0, 4):
        assert [heard.is_true for heard in heard_claims(view(state, seat))] == [None, None]
    assert truths(state) == [True, False]


@pytest.mark.parametrize(("target", "shown"), [(0, Side.GOOD), (1, Side.EVIL), (3, Side.GOOD)])
def test_an_announcement_is_judged_against_what_its_maker_was_shown(target, shown):
    state = claim(inspected(target), 4, check=0, side=shown)
    assert truths(claim(state, 4, check=0, side=shown.other)) == [True, False]


def test_excalibur_is_judged_against_the_card_before_its_flip():
    state = apply(quest(new_game(excalibur=True), fails=[3], team=[1, 3], excalibur=1), Flip(1, 3))
    assert state.board.results[0] is True
    assert truths(claim(state, 1, check=0, side=Side.EVIL)) == [True]


def test_only_the_maker_of_a_public_check_can_announce_it():
    state = inspected(0)
    assert [insight.source for insight in state.insights] == [Source.CLERIC, Source.LADY]
    assert [(check.source, check.seat) for check in public_checks(state.board)] == [("lady", 4)]
    for seat, check in [(2, 0), (2, 1), (4, 1), (4, -1)]:
        assert refusal(state, seat, check=check, side=Side.GOOD) is Reason.NOT_YOUR_CHECK


def test_a_power_that_was_not_used_leaves_nothing_to_announce():
    lapsed = apply(quest(quest(new_game(lady=True))), TimeOut())
    sheathed = apply(quest(new_game(excalibur=True), excalibur=1), Flip(1, None))
    assert public_checks(lapsed.board) == public_checks(sheathed.board) == []


def test_what_cannot_be_claimed():
    state = new_game()
    assert refusal(state, 0, "mordred") is Reason.ROLE_NOT_IN_DECK
    assert refusal(state, 5, "merlin") is Reason.NO_SUCH_SEAT
    assert refusal(state, 0) is Reason.NOTHING_CLAIMED
    assert refusal(flow.end(state, None), 0, "merlin") is Reason.GAME_OVER


def test_a_claim_that_is_changed_or_taken_back_stays_as_such():
    state = new_game()
    for role in ("merlin", "merlin", "percival", None, None, "servant"):
        state = claim(state, 3, role)
    assert [
        (heard.claim.role, heard.replaces and heard.replaces.role, heard.is_replaced, heard.stands)
        for heard in heard_claims(view(state))
    ] == [
        ("merlin", None, True, False),
        ("percival", "merlin", True, False),
        (None, "percival", True, False),
        ("servant", None, False, True),
    ]
    assert truths(state) == [False, False, None, False]


def test_a_substitute_cannot_change_or_take_back_what_the_old_holder_said():
    state = claim(new_game(), 3, "merlin")
    assert refusal(state, 3, holder=1) is Reason.NOTHING_CLAIMED
    old, new = heard_claims(view(claim(state, 3, "merlin", holder=1)))
    assert (old.is_replaced, new.replaces) == (False, None)


def test_a_seat_has_only_so_many_claims_but_can_always_take_the_last_back():
    state = new_game()
    for number in range(MOST_CLAIMS):
        state = claim(state, 0, ("merlin", "percival")[number % 2])
    assert refusal(state, 0, "servant") is Reason.TOO_MANY_CLAIMS
    state = claim(claim(state, 0), 1, "servant")
    assert [heard.claim.seat for heard in heard_claims(view(state)) if heard.stands] == [1]


@settings(max_examples=60)
@given(seeds)
def test_claims_change_no_rule_are_never_erased_and_can_be_stored(seed):
    states = random_game(seed, claims=0.3)
    final, said = states[-1], states[-1].board.claims
    assert final.with_board(claims=()) == random_game(seed)[-1]
    assert all(each.board.claims == said[: len(each.board.claims)] for each in states)
    assert msgspec.json.decode(msgspec.json.encode(final), type=State) == final


@settings(max_examples=60)
@given(seeds)
def test_everyone_hears_the_same_until_each_claim_is_judged_by_what_its_maker_knew(seed):
    *_earlier, last, final = random_game(seed, claims=0.3)
    for seat in last.board.seats:
        assert heard_claims(view(last, seat)) == heard_claims(view(last))
    steps = steps_of(final)
    for heard in heard_claims(view(final)):
        said, check = heard.claim, heard.check
        if said.is_withdrawal:
            assert heard.is_true is None
        elif check:
            before, after = (view(steps[check.step + n], said.seat).me.insights for n in (-1, 0))
            shown = after[len(before)]
            assert heard.is_true == (said.side is shown.side and said.role in (None, shown.role))
        else:
            assert heard.is_true == (said.role == view(final, said.seat).me.role)
