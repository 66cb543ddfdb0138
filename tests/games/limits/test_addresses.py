"""Absurd query strings, paths and form fields, under a cap on memory and CPU time."""

import pytest
from django.utils.http import urlencode

from games.leagues.admin.page import season_url
from games.leagues.links import standings_path
from games.leagues.services.rounds import lifecycle
from games.models import Game
from tests.support.games.leagues import as_shown

ABSURD = ["9" * 19, "9" * 5_000, "-1", "1e999999999", "²", "\0", "1." * 5_000 + "1", "a " * 20_000]
DATES = ["0001-01-01", "9999-12-31"]
LISTS = ["p", "o", "q"]
FILTERS = ["group", "size", "since", "until", "computers"]
GAME_FILTERS = [*FILTERS, "player", "role", "ending", "status"]
KIT = ["size", "deck", "roles", "options", "paper", "language"]
PAGES = {
    "/admin/": FILTERS,
    "/admin/games/game/": LISTS + GAME_FILTERS,
    "/admin/games/game/export.csv": LISTS,
    "/admin/games/player/": LISTS,
    "/admin/leagues/league/": LISTS,
    "/admin/leagues/season/": [*LISTS, "league__id__exact", "league__gte"],
    "/admin/autocomplete/?app_label=leagues&model_name=season&field_name=league": ["term", "page"],
    "/admin/games/game/{game}/replay/": ["view", "step"],
    "/admin/leagues/season/{season}/players/": ["page"],
    "/admin/leagues/season/{season}/games/": ["page"],
    "/admin/leagues/season/{season}/corrections/": ["page"],
    "/admin/leagues/season/{season}/results/new/": ["table", "last"],
    "/result/": ["key", "language"],
    "{standings}": ["page"],
    "{standings}games/": ["page"],
    "/kit/": ["roles"],
    "/kit/sheets/": KIT,
}
PATHS = [
    *(f"/admin/games/{model}/{{}}/change/" for model in ("game", "player", "group")),
    *("/admin/games/game/{}/replay/", "/admin/games/game/{}/history/"),
    *("/admin/leagues/season/{}/overview/", "/admin/leagues/league/{}/change/", "/replay/{}/"),
    *("/admin/leagues/season/{season}/games/{}/", "/admin/leagues/season/{season}/rounds/{}/"),
    *("{standings}players/{}/", "{standings}rounds/{}/", "{standings}standings.{}", "/league/{}/"),
]


@pytest.fixture
def places(client, club):
    client.raise_request_exception = False
    club.game()
    return {
        "game": Game.objects.get().pk,
        "season": club.season.pk,
        "standings": standings_path(club.season),
    }


def failing(client, addresses):
    return [ascii(each[:100]) for each in addresses if client.get(each).status_code >= 500]


@pytest.mark.parametrize("page", PAGES)
def test_no_query_string_fails_a_page(client, places, capped, page):
    address = page.format(**places) + ("&" if "?" in page else "?")
    for name in PAGES[page]:
        queries = [{name: value} for value in (*ABSURD, *DATES, ["1"] * 999)]
        addresses = [address + urlencode(query, doseq=True) for query in queries]
        assert capped(lambda addresses=addresses: failing(client, addresses)) == []


def test_no_number_in_a_path_fails_a_page(client, places, capped):
    addresses = [path.format(value, **places) for path in PATHS for value in ABSURD]
    assert capped(lambda: failing(client, addresses)) == []


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("rules", ["name", "ends_at", "win_points_good_5", "rank_games", "bye_points"]),
        ("corrections", ["player", "points", "reason"]),
        ("round_settings", ["closes_at", "table_size"]),
        ("round_players", ["players", "shown"]),
        ("round_seats", ["table_1"]),
    ],
)
def test_no_value_in_a_form_fails_a_page(client, club, places, capped, page, names):
    lifecycle.draw(club.round())
    address = season_url(club.season, page, *[1] * page.startswith("round"))
    shown = as_shown(client, address)
    for name in names:

        def post(name=name):
            answers = {each: client.post(address, shown | {name: each}) for each in ABSURD + DATES}
            return [(name, each[:30]) for each in answers if answers[each].status_code >= 500]

        assert capped(post) == []
