import pytest
from playwright.sync_api import expect

from games.access.links import login_link
from games.leagues.admin.page import season_url
from games.leagues.models import EntryState, Result
from games.leagues.services.in_person.values import told_of
from games.leagues.services.people import entries
from games.rules.board import Ending
from games.rules.roles import Side
from tests.support.browser import browser, page  # noqa: F401
from tests.support.games.leagues import Club


@pytest.fixture
def page_options():
    return {"viewport": {"width": 360, "height": 740}, "has_touch": True}


def test_an_evening_is_entered_by_taps(page, live_server, settings):  # noqa: F811
    def pick(name):
        page.locator("#rs-people").get_by_role("button", name=name, exact=True).tap()

    def turn_evil(*names):
        for name in names:
            page.get_by_role("button", name=f"{name} Good").tap()

    settings.PUBLIC_URL, club = live_server.url, Club(6)
    entries.decide_all(
        club.season, [each.pk for each in club.people], EntryState.ENTERED, tell=False
    )
    zoe = club.guest("Zoë O’Hara")
    page.goto(login_link(club.user, leads_to=season_url(club.season)))
    page.get_by_role("button", name="Log in").tap()
    page.get_by_role("link", name="Enter a result").tap()
    for number in range(5):
        pick(f"Knights {number}")
    page.get_by_role("searchbox", name="Find a name").fill("zoe ohara")
    page.keyboard.press("Enter")
    page.get_by_role("searchbox", name="Find a name").fill("<i>Pat")
    pick("＋ New guest: <i>Pat")
    turn_evil("Knights 3", "Knights 4")
    page.get_by_label("Knights 0: Role").select_option("merlin")
    page.get_by_label("Evil wins").tap()
    page.get_by_label("the assassin was right").tap()
    page.get_by_role("checkbox", name="Knights 0").tap()
    page.get_by_label("Who was the assassin?").select_option(label="Knights 4")
    page.get_by_role("button", name="Save").tap()

    expect(page.get_by_text("has 3 Evil players, but this one has 2")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_label("<i>Pat: Role").select_option("oberon")
    page.get_by_role("button", name="Save").tap()
    expect(page.get_by_text("Saved. It counts.")).to_be_visible()
    first = told_of(Result.objects.get())
    assert (first.ending, first.named, first.assassin) == (Ending.ASSASSIN_HIT, (0,), 4)
    assert (first.attendees[5].player, first.attendees[6].side) == (zoe.pk, Side.EVIL)

    page.get_by_role("link", name="Next game, same players").tap()
    turn_evil("Knights 3", "Knights 4", "<i>Pat")
    page.get_by_label("Good wins").tap()
    page.get_by_role("button", name="Save").tap()
    expect(page.get_by_text("is entered already")).to_be_in_viewport()
    page.get_by_role("button", name="It is right").tap()
    expect(page.get_by_text("Saved. It counts.")).to_be_visible()
    assert [one.role for one in told_of(Result.objects.last()).attendees] == [None] * 7
