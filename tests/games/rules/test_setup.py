from collections import Counter
from random import Random

import pytest

from games.rules.deal import (
    PRESETS,
    Options,
    assassin_candidates,
    build_deck,
    deal_cards,
    pointless_roles,
)
from games.rules.refusals import IllegalMove, Reason
from games.rules.roles import ROLES
from games.wording.refusals import refusal_text
from games.wording.roles import ROLE_TEXTS


@pytest.mark.parametrize(("size", "evil"), [(5, 2), (6, 2), (7, 3), (8, 3), (9, 3), (10, 4)])
@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_fills_every_table(size, evil, preset):
    deck = build_deck(size, PRESETS[preset])
    assert Counter(ROLES[key].side for key in deck) == {"evil": evil, "good": size - evil}
    assert not pointless_roles(deck)


@pytest.mark.parametrize("size", range(5, 11))
def test_the_default_deck_has_merlin_and_the_assassin(size):
    assert {"merlin", "assassin"} <= set(build_deck(size, None))


@pytest.mark.parametrize(
    ("size", "roles", "reason", "words"),
    [
        (4, "", Reason.PLAYER_COUNT, "there are 4"),
        (11, "", Reason.PLAYER_COUNT, "there are 11"),
        (5, "assassin morgana mordred", Reason.TOO_MANY_EVIL, "3 Evil roles"),
        (5, "merlin percival lover lover", Reason.TOO_MANY_GOOD, "4 Good roles"),
        (7, "lover", Reason.MISSING_PARTNER, "Lover"),
        (7, "good_lancelot", Reason.MISSING_PARTNER, "Good Lancelot"),
        (7, "merlin merlin", Reason.REPEATED_ROLE, "Merlin"),
        (7, "jester", Reason.UNKNOWN_ROLE, "jester"),
    ],
)
def test_a_deck_that_cannot_be_dealt_is_refused_with_its_cause(size, roles, reason, words):
    with pytest.raises(IllegalMove) as refusal:
        build_deck(size, roles.split())
    assert refusal.value.reason is reason
    assert words in refusal_text(refusal.value)


def test_a_pointless_deck_is_allowed_and_explained():
    assert pointless_roles(build_deck(5, ["merlin", "morgana"])) == [("morgana", "percival")]
    assert pointless_roles(build_deck(5, ["percival", "mordred"])) == [
        ("percival", "merlin"),
        ("mordred", "merlin"),
    ]


@pytest.mark.parametrize(
    ("roles", "seats"),
    [
        ("morgana assassin merlin", [1]),
        ("morgana mordred merlin", [0, 1]),
        ("oberon minion oberoff lover lover", [1]),
        ("oberon oberoff merlin", [0, 1]),
        ("evil_lancelot oberon merlin", [1]),
        ("assassin minion servant", []),
    ],
)
def test_who_can_be_dealt_the_assassins_duty(roles, seats):
    assert assassin_candidates(tuple(roles.split())) == seats


def test_the_deal_favours_no_seat():
    rng, deck = Random(1), build_deck(5, None)
    deals = [deal_cards(deck, Options(), rng) for _ in range(2000)]
    for counts in (
        Counter(deal.roles.index("merlin") for deal in deals),
        Counter(deal.first_leader for deal in deals),
    ):
        assert all(330 < counts[seat] < 470 for seat in range(5))


def test_every_role_has_its_texts():
    assert list(ROLE_TEXTS) == list(ROLES)
