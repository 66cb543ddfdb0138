"""A newcomer with no token, in a real browser."""

import pytest
from playwright.sync_api import expect

PATIENCE = 90_000


@pytest.fixture
def demo(start, page):
    unlimited = {"TELEGRAM_GROUP_CALLS_PER_MINUTE": "1000", "TELEGRAM_CHAT_CALLS_PER_SECOND": "100"}
    process = start("avalon serve --or-demo", **unlimited)
    process.wait_for(lambda: "Play here" in process.output)
    page.set_default_timeout(PATIENCE)
    page.goto(process.url)
    return process


def see(locator, text):
    expect(locator).to_contain_text(text, timeout=PATIENCE)


def test_five_players_play_a_whole_game_in_the_browser(demo, page):
    assert "TELEGRAM_BOT_TOKEN is not set" in demo.output
    group, private = page.locator("#group"), page.locator("#private")
    step = group.locator(".text").last

    def press(label, *, everyone=False):
        if everyone:
            group.get_by_role("button", name="Press as everyone").last.click()
        with page.expect_response(lambda response: "press" in response.url):
            group.locator(".key", has_text=label).last.click()
        # Those who have no move are told so in a pop-up.
        expect(page.locator("dialog[open], #group .toast:visible").first).to_be_visible()
        page.keyboard.press("Escape")

    def become(name):
        page.locator("#players").get_by_role("button", name=name).click()

    def is_good(name):
        become(name)
        see(private, f"only {name} sees this")
        see(private, "Your role: ")
        return "You are Good." in private.inner_text()

    page.get_by_role("button", name="Play all five seats").click()
    see(private, "Your role: ")
    for quest, size in enumerate((2, 3, 2), 1):
        see(step, f"Quest {quest}: pick a team")
        keys = group.locator(".key", has_text="👤").all_inner_texts()
        names = [key.removeprefix("👤 ") for key in keys[-5:]]
        become(step.inner_text().partition("Waiting for ")[2].split()[0])
        for name in names[:size]:
            press(name)
        press("Propose")
        see(step, f"Quest {quest}: vote")
        press("Approve", everyone=True)
        see(step, f"Quest {quest}: the team plays")
        press("Success", everyone=True)
    see(step, "Waiting for the assassin")
    # Naming anyone else would only bring a warning.
    for label in (next(filter(is_good, names)), "Assassinate"):
        press(label, everyone=True)
    see(group, "🏆")
    expect(group.get_by_alt_text("Photo")).to_be_visible(timeout=PATIENCE)
    page.goto(group.get_by_role("link", name="Watch the replay").get_attribute("href"))
    see(page.locator("body"), names[0])
    assert "Traceback" not in demo.output


def test_one_click_starts_a_game_against_computers_at_the_table_and_one_opens_the_admin(demo, page):
    table = page.frame_locator("#app iframe").locator("body")
    page.get_by_role("button", name="Play against computers").click()
    see(page.locator("#private"), "Your role: ")
    see(table, "Quest 1")
    page.get_by_role("button", name="Close the Mini App").click()
    page.get_by_role("button", name="Play all five seats").click()
    page.locator("#group .key", has_text="Open the table").last.click()
    see(table, page.locator("#players .name").nth(1).inner_text())
    page.goto(page.get_by_role("link", name="Admin").get_attribute("href"))
    see(page.locator("body"), "Leagues")
    expect(page.locator("canvas").first).to_be_visible()


@pytest.mark.parametrize("page_options", [{"viewport": {"width": 360, "height": 740}}])
def test_on_a_phone_setup_is_in_private_a_bad_deck_blocks_nothing_and_the_lesson_shows(demo, page):
    group, private = page.locator("#group"), page.locator("#private")

    def press(pane, label):
        pane.locator(".key", has_text=label).last.click()

    def send(text):
        group.locator("input").fill(text)
        page.keyboard.press("Enter")

    send("/newgame")
    press(group, "Setup")
    expect(group).to_be_hidden(timeout=PATIENCE)
    for label in ("Single roles", "Oberon"):
        press(private, label)
    see(page.locator("dialog"), "3 Evil roles")
    page.keyboard.press("Escape")
    press(private, "Done")
    private.get_by_role("link", name="Back to the lobby").click()
    see(group, "3 Evil roles")
    send("/cancel")
    see(group, "The lobby has closed")
    page.get_by_role("button", name="Play all five seats").click()
    see(group, "Quest 1")
    see(group, "Your last deck needs a table of 7")
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    assert "Learn to play" in demo.output
    page.get_by_role("button", name="Learn to play").click()
    expect(private.get_by_text("Your first game")).to_be_visible(timeout=PATIENCE)
    press(private, "Continue")
    see(private, "Players take turns to lead")
