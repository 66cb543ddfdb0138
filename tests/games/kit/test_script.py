from random import Random

from games.kit.script import looks, sections
from games.rules.deal import Options, build_deck, deal_cards
from games.rules.engine.flow import begin
from games.rules.view import seat_view
from tests.support.games.rules import random_setup


def spoken(size, *roles):
    parts = sections(build_deck(size, roles), Options())
    return " ".join(line for _heading, verses in parts for verse in verses for line in verse)


def test_following_the_script_shows_each_seat_just_what_the_rules_do():
    rng = Random(0)
    for _ in range(500):
        size = rng.randint(5, 10)
        special, options = random_setup(rng, size)
        deck = build_deck(size, special)
        state = begin(deal_cards(deck, options, rng), options)
        roles = state.deal.roles
        for seat, role in enumerate(roles):
            shown = {
                key
                for look in looks(deck, options)
                if role in look.eyes_open
                for key in (*look.eyes_open, *look.thumbs_up)
            }
            seen = tuple(other for other in range(size) if other != seat and roles[other] in shown)
            assert seen == seat_view(state, seat).sees, (deck, role)


def test_merlin_alone_is_shown_evil_a_role_at_a_time_and_the_wraith_never_stirs():
    deck = build_deck(10, ["merlin", "morgana", "wraith"])
    assert list(looks(deck, Options(merlin_sees_roles=True))) == [
        (["morgana", "minion", "minion"], []),
        (["merlin"], ["morgana"]),
        (["merlin"], ["minion", "minion"]),
    ]


def test_the_script_speaks_only_of_roles_in_the_deck():
    text = spoken(5, "merlin", "mordred")
    assert "If your card is Merlin, open your eyes and find 1 raised thumb." in text
    assert "If your card is Minion, keep your eyes closed and raise your thumb." in text
    assert "Percival" not in text


def test_the_cleric_gets_a_look_after_the_first_quest():
    assert "If your card is Cleric, open your eyes" in spoken(5, "cleric")
    assert "first quest" not in spoken(5, "merlin")
