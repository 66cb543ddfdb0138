# ruff: noqa: F811
import csv
import re
from io import StringIO

import pytest
from django.contrib.auth.models import User
from playwright.sync_api import expect

from games.access.links import login_link
from games.admin.parts import exports
from games.jobs.running import run_jobs
from games.models import Game, Group, Job, Player
from games.stats.careers import Career
from games.stats.models import SeatSummary
from tests.games.admin.test_lists_and_pages import games, listed  # noqa: F401
from tests.support.games.histories import assassin_names, ended
from tests.support.games.leagues import Club
from tests.support.games.records import imported, lines, record
from tests.support.games.stored import dealt_game, make_group, make_player

pytestmark = pytest.mark.django_db
GAMES = "/admin/games/game/"


def rows_of(response):
    return list(csv.DictReader(StringIO(response.getvalue().decode("utf-8-sig"))))


def test_games_are_found_by_winner_result_and_record(admin_client, games):
    Group.objects.filter(pk=games["hit"].group_id).update(title="Ann's night")
    ann = Player.objects.get(name="Ann").pk
    expected = {
        "q=Ann&role=merlin": "hit",
        "q=Ann&role=merlin&result=lost": "hit",
        "q=Ann&role=merlin&result=won": "",
        "q=Ann&result=won": "fails",
        f"player={ann}&role=merlin&q=Ed": "hit",
        "q=night&role=merlin": "hit fails",
        "winner=good": "other",
        "computers=0": "hit fails other",
        "computers=1": "",
        f"q=+{games['fails'].record_id}": "fails",
        f"q=club+site+{games['fails'].record_id}": "fails",
    }
    assert {query: listed(admin_client, games, query) for query in expected} == expected
    assert "Search for a player’s name too" in admin_client.get(f"{GAMES}?result=won").text


@pytest.mark.parametrize("short", [1000, 1])
def test_a_players_role_and_result_are_listed_and_exported(admin_client, games, monkeypatch, short):
    monkeypatch.setattr(exports, "SHORT_LIST", short)
    page = admin_client.get(f"{GAMES}?q=Ann").text
    assert re.findall(r"Ann</bdi> (\w+ as \w+)", page) == ["won as Morgana", "lost as Merlin"]
    download = admin_client.get(f"{GAMES}export.csv?q=Ann")
    if short == 1:
        run_jobs()
        download = admin_client.get(f"/admin/games/job/{Job.objects.get().pk}/download/")
    assert [(row["Role"], row["Result"]) for row in rows_of(download)] == [
        (None, None),
        ("Morgana", "won"),
        ("Merlin", "lost"),
    ]


def test_filtering_keeps_the_sort_order(admin_client, games):
    form = admin_client.get(f"{GAMES}?o=-1").text.partition('class="av-filter"')[2]
    assert 'name="o" value="-1"' in form.partition("</form>")[0]


def test_lists_and_pages_agree_about_games_with_computers(admin_client):
    ann, club, alone = make_player("Ann"), make_group("Club"), make_group("Ann alone")
    Group.objects.filter(pk=alone.pk).update(is_private=True)
    computers = [make_player(f"Kay {number}") for number in range(4)]
    Player.objects.filter(name__startswith="Kay").update(is_computer=True)
    with_computers = [ann, *Player.objects.filter(is_computer=True)]
    solo, mixed = (ended(assassin_names(0), with_computers, each).game for each in (alone, club))
    among_people = ended(assassin_names(0), [ann, *(make_player() for _ in computers)], club).game

    def column(model, name, heading):
        rows = rows_of(admin_client.get(f"/admin/games/{model}/export.csv"))
        return {row[name]: row[heading] for row in rows}

    def shown(address, key="recent_games"):
        return {row["game"] for row in admin_client.get(address).context[key]}

    assert column("group", "Title", "Games") == {"Ann alone": "1", "Club": "1"}
    assert column("player", "Name", "Games")["Kay 0"] == "2"
    assert "1, and 2 with computers" in admin_client.get("/admin/games/player/").text
    assert "1, and 1 with computers" in admin_client.get("/admin/games/group/").text
    for address, key in (
        (f"/admin/games/player/{ann.pk}/change/", "recent_games"),
        ("/admin/", "finished_games"),
    ):
        assert shown(address, key) == {among_people}
        assert shown(f"{address}?computers=1", key) == {solo, mixed}
    assert shown(f"/admin/games/group/{club.pk}/change/") == {among_people}
    assert shown(f"/admin/games/group/{alone.pk}/change/") == {solo}


def test_merlins_votes_are_not_judged(games):
    merlin, other = games["other"].seat_summaries.filter(side="good").order_by("role")[:2]
    assert (merlin.role, merlin.good_votes) == ("merlin", other.good_votes)
    judged = [
        Career(each.player, SeatSummary.objects.all()).votes.total for each in (merlin, other)
    ]
    assert judged == [0, other.good_votes] != [0, 0]


def test_the_page_after_resume_shows_the_deadline(admin_client):
    game = dealt_game().game
    for verb in ("pause", "resume"):
        page = admin_client.post(f"{GAMES}{game.pk}/do/{verb}/", follow=True)
    assert re.match(r"\d+ \w+ \d{4}, \d\d:\d\d UTC", page.context["facts"]["Deadline"])


def test_a_revoked_link_stays_dead_when_another_is_made(admin_client, client, games, settings):
    settings.PUBLIC_URL, share = "http://avalon.test", f"{GAMES}{games['hit'].pk}/share/"
    old = admin_client.get(share).context["address"]
    admin_client.post(f"{GAMES}{games['hit'].pk}/do/revoke/")
    made = {admin_client.post(share, follow=True).context["address"] for _twice in range(2)}
    assert [client.get(link).status_code for link in (old, *made)] == [404, 200]
    assert admin_client.get(f"{GAMES}{games['live'].pk}/share/").status_code == 404


def test_the_page_says_why_there_is_no_link(client, settings):
    club = Club()
    game = club.game().game
    client.force_login(club.user)
    share = f"{GAMES}{game.pk}/share/"
    assert "PUBLIC_URL" in client.get(share).text
    settings.PUBLIC_URL = "http://avalon.test"
    Group.objects.update(shares_replays=False)
    assert "has turned links to replays off" in client.get(share).text
    Group.objects.update(shares_replays=True)
    root = User.objects.create_superuser("root")
    client.force_login(root)
    client.post(f"{GAMES}{game.pk}/do/revoke/")
    client.force_login(club.user)
    assert "An admin of its group can make one" in client.get(share).text
    assert client.post(share).status_code == 403
    assert not Game.objects.get().replay_token


def test_an_imported_game_is_shared_at_the_moment_on_screen(
    page, live_server, settings, admin_user
):
    settings.PUBLIC_URL = live_server.url
    imported(lines(record()))
    page.set_viewport_size({"width": 360, "height": 740})
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(login_link(admin_user, leads_to=f"{GAMES}{Game.objects.get().pk}/replay/?view=2"))
    page.get_by_role("button", name="Log in").click()
    page.locator(".controls .next").click()
    page.get_by_role("link", name="Share").click()
    page.get_by_role("button", name="Make a public link").click()
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    address = page.evaluate("navigator.clipboard.readText()")
    page.context.clear_cookies()
    page.goto(address)
    expect(page.locator(".controls output")).to_have_text("2")
    assert address.endswith("?view=2&step=2")


def test_the_list_of_players_tells_namesakes_apart(admin_client):
    first, second = make_player("Alex"), make_player("Alex")
    Player.objects.filter(pk=first.pk).update(username="alex_k")
    Player.objects.filter(pk=second.pk).update(username="")
    page = admin_client.get("/admin/games/player/").text
    assert "On Telegram · @alex_k" in page
    assert f"On Telegram · player {second.pk}" in page
