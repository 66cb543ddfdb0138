import re

import pytest
from playwright.sync_api import expect

from games.models import Player
from games.rules.engine.play import apply
from games.rules.moves import Assassinate, Inspect
from tests.support.games.finished import loaded_from
from tests.support.games.rules import give, keep_plot, new_game, propose, quest, reject, vote

pytestmark = pytest.mark.django_db(transaction=True)
PHONE = {"viewport": {"width": 360, "height": 740}, "color_scheme": "dark", "locale": "fa"}
# The words, signs and tooltips on show in each step.
EVERY_STEP = """() => Array.from({length: document.querySelector("[type=range]").max}, () => {
    const shown = [...document.querySelectorAll("body *")].filter((each) => each.checkVisibility());
    const seen = document.body.innerText + shown.map((each) => each.className + each.title);
    document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight", bubbles: true}));
    return seen;
})"""


@pytest.fixture
def page_options():
    return {"reduced_motion": "reduce"}


@pytest.fixture
def address(live_server):
    def store(state):
        shown = loaded_from(state)
        game = shown.game
        game.replay_token = game.source = f"game{Player.objects.count()}"
        game.save()
        for seat in shown.stints:
            seat.game = game
            seat.player = Player.objects.create(source=game.source, record_key=seat.name)
            seat.save()
        return f"{live_server.url}/replay/{game.replay_token}/"

    return store


def game(roles="merlin percival servant assassin morgana", failing=3, named=0):
    """Ann, Bob, Cy, Dee, Eve."""
    state = quest(quest(reject(new_game(roles, lady=True)), [failing], (3, 4)))
    state = quest(apply(state, Inspect(4, 0)))
    state = quest(apply(state, Inspect(0, 1)))
    return apply(state, Assassinate(state.assassin, (named,)))


def headline(page):
    return page.locator(".telling h2:visible")


def test_buttons_keys_and_the_slider_step_without_asking_the_server(page, address):
    page.goto(address(game()) + "?view=spectator")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.get_by_title("Next step").click()
    expect(headline(page)).to_have_text("Ann proposes for quest 1: Ann, Bob.")
    page.keyboard.press("ArrowRight")
    expect(headline(page)).to_have_text("Team rejected 0–5: Ann, Bob.")
    page.keyboard.press("End")
    expect(headline(page)).to_have_text("Evil wins")
    page.get_by_role("slider").fill("6")
    expect(headline(page)).to_contain_text("Quest 1 failed")
    expect(page).to_have_url(re.compile(r"\?view=spectator&step=6$"))
    assert not asked

    stepped = page.locator("body").inner_text()
    page.reload()
    assert page.locator("body").inner_text() == stepped


def test_play_runs_to_the_end_and_stops(page, address):
    page.clock.install()
    page.goto(address(game()) + "?view=spectator")
    page.keyboard.press(" ")
    page.clock.run_for(60_000)
    expect(headline(page)).to_have_text("Evil wins")
    expect(page.locator(".play")).to_have_attribute("aria-pressed", "false")


@pytest.mark.parametrize("view", ["spectator", "3"])
def test_games_that_differ_only_in_secrets_look_the_same_until_the_last_step(page, address, view):
    def sights(state):
        page.goto(f"{address(state)}?view={view}")
        texts = page.evaluate(EVERY_STEP)
        page.keyboard.press("ArrowLeft")
        return texts, page.locator("main").screenshot()

    texts, pixels = sights(game())
    others, other_pixels = sights(game("percival merlin servant morgana assassin", failing=4))
    assert texts[:-1] == others[:-1]
    assert pixels == other_pixels
    assert "Evil wins" in texts[-1]
    assert "Good wins" in others[-1]


def test_pressing_a_seat_shows_the_same_step_through_their_eyes(page, address):
    page.goto(address(game()) + "?step=5")
    page.keyboard.press("ArrowRight")
    page.locator(".place", has_text="Bob").click()
    expect(headline(page)).to_contain_text("Quest 1 failed")
    expect(page.locator(".sitter:visible small")).to_have_text(
        ["Merlin or Morgana", "Percival", "", "", "Merlin or Morgana"]
    )


def test_the_grid_the_chart_and_the_turning_point_lead_to_their_steps(page, address):
    page.goto(address(game()))
    page.locator(".replay-grid tfoot td.proposal").first.click()
    expect(headline(page)).to_contain_text("Team rejected")
    page.locator(".strip").nth(3).click()
    expect(headline(page)).to_have_text("Bob proposes for quest 1: Dee, Eve.")
    link = page.locator(".turning a")
    link.click()
    expect(link).to_contain_text(headline(page).inner_text())
    expect(page.locator(".merlin")).to_contain_text("wrong about half the time")
    expect(page.locator(".awards")).to_contain_text("Sharp Blade: Dee")


@pytest.mark.parametrize("page_options", [PHONE])
def test_a_right_to_left_phone_fits_and_loads_nothing_from_elsewhere(page, address, live_server):
    answers = []
    page.on("response", lambda response: answers.append((response.url, response.ok)))
    page.goto(address(game()))
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator(".rounds").evaluate("grid => grid.scrollWidth == grid.clientWidth")
    assert len(answers) > 1
    assert all(url.startswith(live_server.url) and ok for url, ok in answers)
    page.keyboard.press("Home")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("output")).to_have_text("2")


def test_the_arrows_pass_over_a_kept_card_whose_rule_is_within_reach(page, address):
    state = keep_plot(vote(propose(give(new_game(plots="king_returns"), 2))))
    page.goto(address(state) + "?step=4")

    page.locator(".plot-key summary").click()
    expect(page.locator(".plot-key")).to_contain_text("count as rejected", use_inner_text=True)
    page.locator(".next").click()
    expect(page.locator("output")).to_have_text("6")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("output")).to_have_text("4")
