import pytest

from games.in_person.checking import Told, check_scorecard
from games.refused import Refused
from games.rules.board import Ending
from games.rules.roles import Side

GOOD, EVIL = Side.GOOD, Side.EVIL
HIT, MISSED = Ending.ASSASSIN_HIT, Ending.ASSASSIN_MISSED
CLASSIC, SIDES = "merlin percival servant assassin morgana", "good good good evil evil"


def check(table, **more):
    """Each word is a side, a role, both as in `evil:good_lancelot`, or `?`."""
    people = []
    for number, word in enumerate(table.split()):
        parts = word.strip("?").split(":")
        side = Side(parts.pop(0)) if parts[0] in list(Side) else None
        people.append(Told(f"P{number}", side, "".join(parts) or None))
    return check_scorecard(people, **more)


def test_a_side_follows_from_a_role_and_the_winner_from_the_ending():
    card = check(CLASSIC, ending=Ending.THREE_FAILS)
    assert (card.sides, card.winner, card.assassin) == ((GOOD,) * 3 + (EVIL,) * 2, EVIL, 3)


def test_when_one_side_is_full_the_rest_are_on_the_other_and_no_role_is_invented():
    card = check("? evil ? morgana merlin", winner=GOOD)
    assert card.sides == (GOOD, EVIL, GOOD, EVIL, GOOD)
    assert card.roles == (None, None, None, "morgana", "merlin")
    assert (card.ending, card.assassin, card.hit) == (None, None, None)


@pytest.mark.parametrize(
    ("table", "told", "ending"),
    [
        (CLASSIC, {"named": [0]}, HIT),
        (CLASSIC, {"named": [1]}, MISSED),
        ("merlin good good evil evil", {"named": [1]}, MISSED),
        (SIDES, {"named": [1], "winner": EVIL}, HIT),
        ("lover good merlin evil evil", {"named": [1, 0], "winner": EVIL}, HIT),
    ],
)
def test_the_ending_follows_from_whom_the_assassin_named(table, told, ending):
    assert check(table, **told).ending is ending


def test_one_lancelot_on_the_other_side_has_swapped_both():
    card = check("merlin servant evil:good_lancelot evil_lancelot assassin", winner=GOOD)
    assert card.lancelots_swapped
    assert card.sides == (GOOD, GOOD, EVIL, GOOD, EVIL)


@pytest.mark.parametrize(
    ("table", "told", "cause"),
    [
        ("good good evil evil", {}, "5 to 10 players, and there are 4"),
        ("good " * 7 + "evil " * 4, {}, "there are 11"),
        ("good good evil evil evil", {}, "has 2 Evil players, but this one has 3"),
        ("good good good good evil", {}, "has 2 Evil players, but this one has 1"),
        ("good good ? ? evil", {}, "a side or a role for: P2, P3"),
        ("evil:merlin good good good evil", {}, "P0: the role Merlin does not fit the side Evil"),
        ("merlin merlin good evil evil", {}, "too many cards of this role: Merlin"),
        ("lover merlin servant evil evil", {}, "one of a pair: Lover"),
        ("good_lancelot good good assassin minion", {}, "one of a pair: Good Lancelot"),
        ("wizard good good evil evil", {}, "no role called “wizard”"),
        (SIDES, {"winner": None}, "which side won"),
        (SIDES, {"winner": None, "named": [0]}, "which side won"),
        (SIDES, {"ending": Ending.THREE_FAILS}, "“Good wins” does not fit this ending"),
        (CLASSIC, {"ending": Ending.THREE_SUCCESSES}, "the assassin tries"),
        ("servant servant servant evil evil", {"ending": MISSED}, "has no attempt"),
        (SIDES, {"ending": Ending.THREE_SUCCESSES, "named": [0]}, "names nobody"),
        (CLASSIC, {"named": [0]}, "Naming P0 is a hit"),
        (CLASSIC, {"winner": EVIL, "named": [1]}, "Naming P1 is a miss"),
        (SIDES, {"winner": EVIL, "named": [4]}, "Naming P4 is a miss"),
        (CLASSIC, {"named": [1, 2]}, "one player as Merlin or two as the Lovers"),
        (CLASSIC, {"named": [3]}, "never themselves"),
        (SIDES, {"named": [5]}, "no such seat"),
        (SIDES, {"assassin": 0}, "an Evil player"),
    ],
)
def test_what_cannot_be_true_is_refused_with_its_cause(table, told, cause):
    with pytest.raises(Refused, match=cause):
        check(table, **{"winner": GOOD, **told})
