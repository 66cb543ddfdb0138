import csv
from datetime import date
from io import BytesIO

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from openpyxl import load_workbook

from games.models import Game, Player
from games.models.setup import Setup
from games.rules.roles import ROLES
from games.services.seating import lobby
from games.services.seating.substitutes import forget
from games.simulation.sample_games import simulate_games
from games.stats.models import GameSummary
from tests.support.games import rules
from tests.support.games.histories import assassin_names, ended, seated, three_fails
from tests.support.games.stored import make_group, make_player

pytestmark = pytest.mark.django_db
MARKUP = "<img src=x>"


@pytest.fixture
def games():
    """Ann is Merlin in `hit`, Morgana in `fails`, and seated in `live`. Anna plays `other`."""
    club = make_group(f"Club {MARKUP}")
    players = [make_player(name) for name in ("Ann", "Борис", "=1+1", MARKUP, "Ed")]
    with time_machine.travel("2024-03-01 23:30 +0000"):
        hit = ended(assassin_names(0), players, club)
    with time_machine.travel("2024-03-02 00:30 +0000"):
        fails = ended(three_fails(), players[::-1], club)
    other = ended(assassin_names(1), [make_player("Anna"), *(make_player() for _ in range(4))])
    loaded_games = {"hit": hit, "fails": fails, "other": other, "live": seated(players, club)}
    return {name: loaded.game for name, loaded in loaded_games.items()}


def listed(client, games, query):
    rows = client.get(f"/admin/games/game/?{query}").context["cl"].result_list
    return " ".join(name for name, game in games.items() if game in rows)


def test_games_are_found_by_player_group_role_ending_and_date(admin_client, games):
    ann, club = Player.objects.get(name="Ann").pk, games["hit"].group_id
    expected = {
        "q=+ann+": "hit fails live",
        "q=nna": "other",
        "q=борис": "hit fails live",
        "q=club": "hit fails live",
        f"q=Game+%23{games['other'].pk}": "other",
        "q=Ann&role=merlin": "hit",
        f"player={ann}&role=morgana": "fails",
        f"group={club}&ending=three_fails": "fails",
        "role=oberon": "",
        "role=merlin&size=5": "hit fails other",
        "until=2024-03-01": "hit",
        "since=2024-03-02&until=2024-03-02": "fails",
        "status=live": "live",
        "status=finished": "hit fails other",
        "q=&group=&since=&role=": "hit fails other live",
    }
    assert {query: listed(admin_client, games, query) for query in expected} == expected


def test_no_role_key_is_part_of_another_since_decks_are_searched_as_text():
    assert [key for key in ROLES for other in ROLES if key != other and key in other] == []


def test_live_games_lead_the_list_and_old_ones_stored_late_do_not(admin_client, games):
    with time_machine.travel("2019-01-01 12:00 +0000"):
        games["oldest"] = ended(three_fails()).game
    rows = admin_client.get("/admin/games/game/").context["cl"].result_list
    assert list(rows) == [games[name] for name in ("live", "other", "fails", "hit", "oldest")]


def test_players_and_groups_sort_by_games_played(admin_client, games):
    for model, counts in {"player": [2] * 5 + [1] * 5, "group": [2, 1]}.items():
        rows = admin_client.get(f"/admin/games/{model}/?o=1").context["cl"].result_list
        assert [row.win_rate.total for row in rows] == counts


def test_the_dashboard_is_filtered_by_group_dates_and_size(admin_client, games):
    expected = {
        "": 3,
        f"group={games['hit'].group_id}": 2,
        "since=2024-03-02&until=2024-03-02": 1,
        "size=6": 0,
        "computers=1": 0,
    }
    counts = {q: admin_client.get(f"/admin/?{q}").context["overview"].games for q in expected}
    assert counts == expected


@pytest.mark.parametrize("page", ["/admin/", "/admin/games/game/"])
def test_a_wrong_filter_is_named(admin_client, games, page):
    expected = {
        "since=soon": "From: Enter a valid date.",
        "since=2024-03-02&until=2024-03-01": "To: This is before the first day.",
        f"group={'9' * 30}": "Group: Select a valid choice.",
        "group=%00": "Group: ",
        "size=4": "Table size: Select a valid choice.",
    }
    for query, message in expected.items():
        assert message in admin_client.get(f"{page}?{query}").text


def test_odd_searches_find_nothing(admin_client, games):
    for model in ("game", "player", "group"):
        for search in ("%", "9" * 30, "x" * 5000, "@", '"', "²"):
            page = admin_client.get(f"/admin/games/{model}/", {"q": search})
            assert page.context["cl"].result_count == 0, (model, search)
        assert admin_client.get(f"/admin/games/{model}/?q=%00").status_code in (200, 302)
        assert admin_client.get(f"/admin/games/{model}/{'9' * 30}/change/").status_code == 404


def test_games_centuries_apart_are_charted_by_year(admin_client, games):
    GameSummary.objects.filter(game=games["hit"]).update(day=date(1, 1, 1))
    page = admin_client.get("/admin/").context
    series = page["charts"]["timeline"]["series"]
    assert (page["period"], [sum(side["data"]) for side in series]) == ("year", [1, 2])


def every_page():
    yield from ("/admin/", "/admin/auth/user/", "/admin/auth/user/add/")
    for model in ("game", "player", "group"):
        yield from (f"/admin/games/{model}/", f"/admin/games/{model}/?o=1")
    if game := Game.objects.order_by("pk").first():
        yield f"/admin/games/game/{game.pk}/change/"
        yield f"/admin/games/group/{game.group_id}/change/"
        yield f"/admin/games/player/{game.seats.earliest('pk').player_id}/change/"


def test_an_empty_site_says_what_to_do_next(admin_client):
    assert {admin_client.get(page).status_code for page in every_page()} == {200}
    assert "/newgame" in admin_client.get("/admin/").text


def test_names_stay_text_on_every_page(admin_client, games):
    marked = Player.objects.get(name=MARKUP)
    for address in (*every_page(), f"/admin/games/player/{marked.pk}/change/"):
        page = admin_client.get(address)
        assert page.status_code == 200
        assert MARKUP not in page.text


def test_lobbies_and_cancelled_games_have_pages(admin_client):
    waiting = lobby.open_lobby(
        group=make_group(), topic=0, host=make_player("Hosty"), setup=Setup()
    )
    assert "Hosty" in admin_client.get(f"/admin/games/game/{waiting.game.pk}/change/").text
    cancelled = ended(rules.new_game()).game
    assert "Cancelled" in admin_client.get(f"/admin/games/game/{cancelled.pk}/change/").text


def test_a_forgotten_name_is_on_no_page(admin_client):
    players = [make_player("Secret Sam"), *(make_player() for _ in range(4))]
    ended(assassin_names(0), players)
    forget(players[0])
    assert [page for page in every_page() if "Secret Sam" in admin_client.get(page).text] == []


def test_exports_follow_the_filters_and_keep_formulas_as_text(admin_client, games):
    export = admin_client.get("/admin/games/game/export.csv?ending=three_fails")
    (row,) = csv.DictReader(export.text.splitlines())
    assert (row["Winner"], row["Ending"], row["Size"]) == ("evil", "three_fails", "5")
    book = admin_client.get("/admin/games/player/export.xlsx", {"q": "=1"}).content
    _header, (_pk, name, _kind, played, wins, _apart) = load_workbook(BytesIO(book)).active.rows
    assert (name.value, name.data_type, played.value, wins.value) == ("=1+1", "s", 2, 0)
    assert '2,0,"2024-03-02"' in admin_client.get("/admin/games/group/export.csv").text
    records = admin_client.get("/admin/games/game/export.jsonl?q=Ann").getvalue()
    assert len(records.splitlines()) == 2


def test_more_games_take_no_more_queries(admin_client):
    def queries_of(page):
        with CaptureQueriesContext(connection) as queries:
            admin_client.get(page)
        return len(queries)

    simulate_games(15, groups=1, players=11)
    few = {page: queries_of(page) for page in every_page()}
    simulate_games(45, groups=3, players=36)
    assert [page for page in few if queries_of(page) > few[page]] == []
