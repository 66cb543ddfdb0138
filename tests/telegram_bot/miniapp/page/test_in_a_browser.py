import json
import time

import pytest
from playwright.sync_api import expect

from games.models.setup import Setup
from games.rules.deal import EVERY_EXPANSION
from tests.support.miniapp.phone import DARK

# The real server silences this, which every static file causes.
pytestmark = pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume")

UNCOVERED_AND_ON_SCREEN = """(buttons) => buttons.every((button) => {
    const { x, y, width, height } = button.getBoundingClientRect();
    return button.contains(document.elementFromPoint(x + width / 2, y + height / 2));
})"""
CONTRASTS = """(selectors) => selectors.map((selector) => {
    const luminance = (colour) => colour.match(/\\d+/g).slice(0, 3)
        .map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4)
        .reduce((sum, part, at) => sum + part * [0.2126, 0.7152, 0.0722][at], 0.05);
    let element = document.querySelector(selector);
    const ink = luminance(getComputedStyle(element).color);
    const behind = () => getComputedStyle(element).backgroundColor;
    while (behind().startsWith("rgba")) element = element.parentElement;
    const ground = luminance(behind());
    return Math.max(ink / ground, ground / ink);
})"""


def test_a_team_is_picked_on_a_small_phone_at_the_fullest_table(bot, open_phone):
    names = [f"{letter}aximiliane Oberhauser" for letter in "BCDFGHJKLM"]
    party = bot.party(10, names).start(setup=Setup(options=EVERY_EXPANSION))
    members = [(party.loaded.board.leader + ahead) % 10 for ahead in (1, 2, 3)]
    phone = open_phone(party.leader, party.game_id, size=(320, 640))

    phone.tap("Quest 1")
    assert phone.page.locator(".pick, .dock.present button").evaluate_all(UNCOVERED_AND_ON_SCREEN)
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 320
    for seat in members:
        phone.tap_seat(seat)
    phone.tap(f"Excalibur: {party.seated[members[1]].name}", "Propose")

    phone.sees("vote on the team")
    proposal = party.loaded.board.proposal
    assert (set(proposal.team), proposal.excalibur) == (set(members), members[1])


def test_the_deal_and_the_verdict_are_seen_wherever_the_page_was_left(bot, open_phone):
    party = bot.party().open()
    phone = open_phone(party.users[0], party.game_id, size=(320, 568))
    title = phone.page.locator(".present .status h2")

    phone.button("3 days").scroll_into_view_if_needed()
    phone.tap("Start game")
    phone.reaches(1)
    assert title.evaluate_all(UNCOVERED_AND_ON_SCREEN)

    bot.settle()
    phone.page.evaluate("scrollTo(0, 400)")
    party.play_out()
    phone.sees("Good wins")
    assert title.evaluate_all(UNCOVERED_AND_ON_SCREEN)


def test_a_warning_hides_no_seat_and_the_covered_page_keeps_no_trace_of_it(bot, open_phone):
    party = bot.party().start()
    for _ in range(3):
        party.quest()
    phone = open_phone(party.assassin, party.game_id, size=(320, 568))

    phone.tap("Look at my role")
    phone.tap_seat(party.seated.index(party.with_role("morgana")))
    phone.sees("that would be a miss", within=".dock.present")
    assert phone.page.locator(".pick").evaluate_all(UNCOVERED_AND_ON_SCREEN)

    phone.tap("My role")
    phone.sees("Everyone sees this.")
    assert phone.page.evaluate("scrollY") == 0


def test_the_ticks_of_the_last_vote_are_not_taken_for_a_planned_team(bot, open_phone):
    party = bot.party().start()
    party.propose()
    party.vote()
    next_leader = party.seated[(party.loaded.board.leader + 1) % 5]
    phone = open_phone(next_leader, party.game_id)
    if party.seated.index(next_leader) in party.loaded.board.team:
        phone.tap("Success")
    votes = phone.page.locator(".present .played:visible")
    expect(votes).to_have_count(5)

    phone.tap("If it fails")

    phone.sees("0 of 3")
    expect(votes).to_have_count(0)


def test_the_role_is_covered_again_at_once_and_with_no_connection(bot, open_phone):
    party = bot.party().start()
    phone = open_phone(party.with_role("merlin"), party.game_id)
    secrets = phone.page.locator(".role, .sitter.evil, .who.evil")

    for cover in (
        lambda: phone.tap("My role"),
        lambda: phone.hears_from_telegram("visibility_changed", is_visible=False),
        lambda: phone.page.evaluate("dispatchEvent(new Event('pagehide'))"),
    ):
        phone.tap("My role")
        phone.sees("Merlin", within=".role")
        phone.page.route("**/stream*", lambda route: route.abort())
        cover()
        assert secrets.count() == 0
        phone.page.unroute("**/stream*")


def test_others_moves_keep_the_focus_the_scroll_and_an_open_panel(bot, open_phone):
    party = bot.party().start()
    party.propose()
    me, *others = party.seated
    phone = open_phone(me, party.game_id)
    page = phone.page
    page.get_by_role("tab", name="Votes").press("ArrowRight")
    page.keyboard.press("ArrowRight")
    page.get_by_text("Make or change a claim").press("Enter")
    phone.button("Merlin").focus()
    place = phone.button("Merlin").bounding_box()

    party.press_all((user, "Approve") for user in others)
    phone.sees(f"Waiting for {me.name}")
    assert phone.button("Merlin").bounding_box() == place
    party.press(me, "Approve")

    phone.sees("Team approved", within="#spoken")
    expect(phone.button("Merlin")).to_be_focused()
    page.keyboard.press("Enter")
    phone.sees("Merlin", within=".said")


def test_stepping_back_says_when_the_game_has_moved_on(bot, open_phone):
    party = bot.party().start()
    party.reject()
    phone = open_phone(party.users[0], party.game_id)

    phone.tap("Earlier", "Previous step", "Previous step")
    phone.sees("The roles are dealt.", within='[data-part="past"]')
    party.propose()
    phone.sees("The game has moved on. Your move")
    phone.sees("1/4")
    expect(phone.button("Approve")).to_be_hidden()

    phone.hears_from_telegram("back_button_pressed")
    expect(phone.button("Approve")).to_be_visible()
    assert phone.told_telegram["web_app_setup_back_button"] == {"is_visible": True}
    phone.hears_from_telegram("back_button_pressed")
    assert phone.told_telegram["web_app_setup_back_button"] == {"is_visible": False}


def test_a_tap_whose_answer_is_lost_is_sent_again_and_a_refused_one_says_so(bot, open_phone):
    party = bot.party().start()
    phone = open_phone(party.leader, party.game_id)
    phone.tap("Propose")
    phone.sees("Not stored.", within="#toast")
    ids = []

    def lose_the_answer(route):
        ids.append(route.request.post_data_json["id"])
        route.fetch()
        route.abort()

    phone.page.route("**/tap", lose_the_answer)
    phone.tap_seat(2)
    phone.sees("Sending it again", within="#toast")
    phone.page.unroute_all(behavior="wait")

    phone.sees("Sent again, and stored. That tap was already stored.", within="#toast")
    assert len(set(ids)) == 1
    expect(phone.page.locator('[data-on-seat="2"]')).to_have_attribute("aria-pressed", "true")


def test_it_follows_telegrams_theme_and_stays_legible_in_any(bot, open_phone):
    party = bot.party().start()
    phone = open_phone(party.leader, party.game_id, theme=DARK)
    phone.sees("Your move")
    expect(phone.page.locator("body")).to_have_css("background-color", "rgb(21, 30, 39)")
    told = phone.told_telegram
    assert told["web_app_setup_swipe_behavior"] == {"allow_vertical_swipe": False}
    assert {"web_app_ready", "web_app_expand"} <= set(told)

    for colour in ("#808080", "#ff0000", "#303030", "#ffff00"):
        phone.hears_from_telegram("theme_changed", theme_params=dict.fromkeys(DARK, colour))
        texts = [".status h2", ".awaiting", ".yours", ".does-confirm", ".telling p"]
        assert min(phone.page.evaluate(CONTRASTS, texts)) >= 4.5

    # Only the frame's parent speaks for Telegram.
    before = phone.page.locator("html").get_attribute("style")
    forged = json.dumps({"eventType": "theme_changed", "eventData": {"theme_params": DARK}})
    phone.page.evaluate(
        "(data) => dispatchEvent(new MessageEvent('message', {data, source: window}))", forged
    )
    assert phone.page.locator("html").get_attribute("style") == before


def test_it_says_what_to_do_outside_telegram_and_when_it_has_been_open_too_long(
    bot, open_phone, table_site
):
    user = bot.tg.user("Dara", language_code="fa")
    phone = open_phone(user, None, auth_date=int(time.time()) - 7 * 3600)

    phone.tap("بستن")
    assert "web_app_close" in phone.told_telegram
    expect(phone.page.locator("html")).to_have_attribute("dir", "rtl")

    phone.page.goto(f"{table_site}/table/")
    phone.sees("Open the table from the bot's chat in Telegram.")


def test_the_scripts_own_words_follow_the_browsers_chinese(browser, table_site):
    for locale, language in (("zh-TW", "zh-hant"), ("zh-Hans-HK", "zh-hans")):
        with browser.new_context(locale=locale) as context:
            page = context.new_page()
            page.goto(f"{table_site}/table/")
            expect(page.locator("html")).to_have_attribute("lang", language)


def test_the_first_load_is_small(bot, open_phone):
    party = bot.party(10).start()
    phone = open_phone(party.leader, party.game_id)
    phone.sees("Your move")

    loaded = phone.page.evaluate(
        "performance.getEntries().map((each) => each.encodedBodySize).filter(Boolean)"
    )

    # The stream's first message, which has not ended, takes under 10 kB more.
    assert len(loaded) > 10
    assert sum(loaded) < 70_000
