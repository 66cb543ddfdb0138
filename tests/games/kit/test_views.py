import re
from collections import Counter

import pytest

from games.kit.cards import cards_of
from games.kit.drawings import DRAWINGS
from games.kit.forms import Kit
from games.rules.deal import EVIL_SEATS, PRESETS, Options, build_deck
from games.rules.roles import ROLES, Role, Side
from games.rules.variants.plots import plot_deck
from games.wording.roles import ROLE_TEXTS, RoleText
from games.wording.variants.plots import plot_name


def sheets(client, query):
    return client.get(f"/kit/sheets/?{query}")


def card_titles(response):
    return Counter(
        card.title for leaf in response.context["leaves"] for card in leaf.fronts if card
    )


def test_a_kit_has_the_cards_for_its_table_and_needs_no_log_in(client):
    assert card_titles(sheets(client, "size=6&roles=Merlin&roles=lover&options=lady")) == {
        **{"Merlin": 1, "Lover": 2, "Loyal Servant": 1, "Minion": 2},
        **{"Approve": 6, "Reject": 6, "Success": 4, "Fail": 4},
        **{"Leader": 1, "Lady of the Lake": 1, "Good": 1, "Evil": 1},
    }


@pytest.mark.parametrize(("size", "loyalty"), [(6, {}), (7, {"Good": 1, "Evil": 1})])
def test_plot_cards_are_those_of_the_table_with_loyalty_cards_if_they_check(client, size, loyalty):
    plain, plotted = (sheets(client, f"size={size}{more}") for more in ("", "&options=plot_cards"))
    added = card_titles(plotted) - card_titles(plain)
    assert added == Counter(map(plot_name, plot_deck(size))) + Counter(loyalty)
    assert ("To show your side" in plotted.text) == bool(loyalty)


def test_the_lady_of_the_sea_has_a_loyalty_card_for_each_role_that_she_can_show(client):
    roles = "&roles=".join(["", "troublemaker", "good_lancelot", "trickster", "wraith"])
    response = sheets(client, f"size=7{roles}&options=lady_sea")
    cards = cards_of(response.context["kit"])
    assert [card.title for card in cards if card.back.title == "Loyalty"] == [
        *("Good", "Good Lancelot", "Minion", "Evil Lancelot", "Wraith")
    ]
    assert "If your card is Troublemaker, hand over Minion." in response.text
    assert "Lady of the Lake" not in response.text


def test_secret_votes_are_shuffled_before_they_are_turned_over(client):
    text = sheets(client, "options=secret_votes").text
    assert "Shuffle both" in text
    assert "turned over together" not in text


def test_the_form_folds_the_expansions_away_until_one_is_chosen(client):
    shown, folded = client.get("/kit/").text.split("<details>")
    assert ("Plot cards" in shown, "Plot cards" in folded) == (False, True)
    assert "<details open>" in client.get("/kit/?options=plot_cards").text


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_prints_at_every_size(client, preset):
    for size in EVIL_SEATS:
        kit = sheets(client, f"size={size}&deck={preset}").context["kit"]
        assert kit.deck == build_deck(size, PRESETS[preset])


def test_the_board_follows_the_house_rules(client):
    quests = sheets(client, "size=7&options=two_fails_fourth_and_fifth").context["quests"]
    assert [quest[1:] for quest in quests] == [(2, 1), (3, 1), (3, 1), (4, 2), (4, 2)]


@pytest.mark.parametrize(
    ("query", "problem"),
    [
        ("size=5&roles=morgana&roles=mordred&roles=oberon", "3 Evil roles, but a table of 5"),
        ("options=two_fails_never&options=two_fails_fourth_and_fifth", "Choose only one of"),
        ("options=lady&options=lady_rain", "only one of “Lady of the Lake” and “Ref of the Rain”"),
        ("size=11", "11 is not one of"),
        ("paper=%3Cb%3E", "&lt;b&gt; is not one of"),
    ],
)
def test_an_impossible_kit_returns_to_the_form_with_the_cause(client, query, problem):
    response = sheets(client, query)
    assert response.status_code == 400
    assert problem in response.text


def test_a_pointless_deck_prints_and_says_why_it_is_pointless(client):
    assert "Morgana changes nothing without Percival." in sheets(client, "roles=morgana").text


def test_the_form_warns_of_a_pointless_deck_before_the_kit_is_made(client):
    def made(query):
        return "kit/sheets.html" in [each.name for each in sheets(client, query).templates]

    assert 'name="warned" value=""' in client.get("/kit/").text
    warning = sheets(client, "roles=morgana&warned=")
    assert "Morgana changes nothing without Percival." in warning.text
    assert not made("roles=morgana&warned=")
    assert made(f"roles=morgana&warned={warning.context['warned']}")
    assert not made(f"roles=percival&warned={warning.context['warned']}")
    assert made("warned=")


def test_the_language_is_the_chosen_one_or_else_the_browsers(client):
    assert '<html lang="fa" dir="rtl">' in sheets(client, "language=fa").text
    assert '<html lang="de" dir="ltr">' in client.get("/kit/", HTTP_ACCEPT_LANGUAGE="de-AT").text


def test_every_drawing_that_is_used_exists(client):
    html = sheets(
        client, "roles=good_lancelot&options=lady_sire&options=excalibur&options=plot_cards"
    ).text
    assert set(re.findall(r'href="#(\w+)"', html)) <= set(re.findall(r'symbol id="(\w+)"', html))


def test_a_new_role_gets_a_card_with_its_sides_drawing(monkeypatch):
    monkeypatch.setitem(ROLES, "kay", Role("kay", Side.GOOD))
    monkeypatch.setitem(ROLE_TEXTS, "kay", RoleText("Kay", "Boasts.", "Boast."))
    cards = cards_of(Kit(build_deck(5, ["kay"]), Options(), "a4"))
    (kay,) = (card for card in cards if card.title == "Kay")
    assert (DRAWINGS[kay.drawing], kay.back) == (DRAWINGS["good"], cards[0].back)
