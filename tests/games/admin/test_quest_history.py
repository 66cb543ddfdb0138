import pytest
from django.utils.html import strip_tags
from playwright.sync_api import expect

from games.access.links import login_link
from games.leagues.services.people.organising import found_league, organiser_account
from games.rules.engine.play import apply
from games.rules.moves import TimeOut
from games.stats import overview
from games.stats.rates import Rate
from tests.support.browser import browser, page, page_options  # noqa: F401
from tests.support.games import rules
from tests.support.games.histories import assassin_names, ended, three_fails, unwrite_history
from tests.support.games.stored import dealt_game, make_group, make_player, play_on

pytestmark = pytest.mark.django_db

HEADING = "Quests, proposals and votes"


def address_of(loaded):
    return f"/admin/games/game/{loaded.game.pk}/change/"


def words(response):
    return " ".join(strip_tags(response.text).split())


def quest_fails(client, query=""):
    return [bar.rate for bar in client.get(f"/admin/{query}").context["quest_fails"]]


def eventful_game():
    state = rules.propose(rules.new_game(fifth_unvoted=True))
    state = apply(rules.vote(state, approve=[0], absent=[4]), TimeOut())
    state = rules.propose(rules.reject(state, 3), (2, 3))
    state = rules.quest(apply(state, TimeOut()), fails=[3])
    names = ("Ann", "Ben", "W" * 60, "Di", "فرید")
    return ended(rules.reject(state), [make_player(name) for name in names])


def test_an_ended_game_shows_every_proposal(admin_client):
    loaded = eventful_game()
    loaded.game.seats.filter(name="Ben").update(name="<i>Ben")
    response = admin_client.get(address_of(loaded))
    assert "<i>Ben" not in response.text
    for shown in (
        "Quest 1 Succeeded No Fail cards 1. Ann chose Ann, &lt;i&gt;Ben",
        "Rejected 1–3 Approve Ann · Merlin Reject",
        "Absent فرید · Morgana",
        "No vote In this game a fifth team went without a vote.",
        "Quest 2 Failed 1 Fail card 1.",
        "Quest 3 No result",
    ):
        assert shown in words(response)


def test_a_live_game_shows_none(admin_client):
    assert HEADING not in admin_client.get(address_of(play_on(dealt_game(), moves=30))).text


@pytest.mark.parametrize("many_games", [0, overview.MANY_GAMES])
def test_the_dashboard_counts_failed_quests_within_its_filters(
    admin_client, monkeypatch, many_games
):
    monkeypatch.setattr(overview, "MANY_GAMES", many_games)
    lost = ended(three_fails())
    ended(assassin_names(0))
    ended(rules.reject(rules.quest(rules.new_game()), 5))
    ended(rules.quest(rules.new_game(), fails=[3]))
    assert quest_fails(admin_client) == [Rate(1, 3), Rate(1, 2), Rate(1, 2)]
    assert quest_fails(admin_client, f"?group={lost.game.group_id}") == [Rate(1, 1)] * 3
    assert "Incomplete" not in admin_client.get("/admin/").text


def test_an_organiser_sees_only_the_quests_of_their_league(client):
    group, organiser = make_group(), make_player()
    found_league(name="Club", group=group, organiser=organiser)
    theirs, other = ended(three_fails(), group=group), ended(assassin_names(0))
    unwrite_history([ended(assassin_names(0)).game])
    client.force_login(organiser_account(organiser))
    assert quest_fails(client) == [Rate(1, 1)] * 3
    assert "Incomplete" not in client.get("/admin/").text
    assert HEADING in client.get(address_of(theirs)).text
    assert client.get(address_of(other)).status_code == 404


def test_pages_say_what_is_still_to_be_written(admin_client):
    ended(assassin_names(0))
    waiting = ended(three_fails())
    unwrite_history([waiting.game])
    assert "Incomplete: games counted so far, 1 of 2" in admin_client.get("/admin/").text
    group_page = admin_client.get(f"/admin/games/group/{waiting.game.group_id}/change/")
    assert "Incomplete: games counted so far, 0 of 1" in group_page.text
    response = admin_client.get(address_of(waiting))
    assert "still being written" in response.text
    assert "The whole game" in response.text


@pytest.mark.parametrize(
    "page_options", [{"viewport": {"width": width, "height": 800}} for width in (360, 1280)]
)
def test_a_proposal_opens_to_its_votes(page, live_server, settings, admin_user):  # noqa: F811
    settings.PUBLIC_URL = live_server.url
    page.goto(login_link(admin_user, leads_to=address_of(eventful_game())))
    page.get_by_role("button", name="Log in").click()
    merlin = page.locator("#quests").get_by_text("Ann · Merlin").first
    expect(page.get_by_text(HEADING)).to_be_visible()
    expect(merlin).to_be_hidden()
    page.get_by_text("Rejected 1–3").click()
    expect(merlin).to_be_visible()
    assert page.locator("#quests").evaluate("card => card.scrollWidth <= card.clientWidth")
