from playwright.sync_api import expect

from games.models import Game, Notebook


def open_notebook(open_phone, party, user):
    phone = open_phone(user, party.game_id)
    phone.page.get_by_role("tab", name="Notes").tap()
    phone.tap("Show my role and notebook")
    return phone, phone.page.get_by_label("Your notes")


def test_notes_outlast_a_lost_connection_a_cover_and_a_second_device(bot, open_phone):
    party = bot.party().start("5m")
    user, other = party.seated[:2]
    (phone, field), (laptop, other_field) = (open_notebook(open_phone, party, user) for _ in "12")
    phone.page.get_by_role("combobox", name=other.name).select_option("Suspect")
    phone.sees("Saved.", ".notebook")
    expect(laptop.page.get_by_role("combobox", name=other.name)).to_have_value("suspect")
    expect(phone.page.locator("[data-noted]")).to_have_count(1)

    phone.page.route("**/notes", lambda route: route.abort())
    field.fill("from the phone")
    phone.sees("Not saved yet", ".notebook")
    assert phone.told_telegram["web_app_setup_closing_behavior"] == {"need_confirmation": True}
    phone.tap("My role")
    expect(phone.page.locator("textarea, select, [data-noted]")).to_have_count(0)
    other_field.fill("from the laptop")
    laptop.sees("Saved.", ".notebook")
    phone.tap("My role")
    expect(field).to_have_value("from the phone")

    phone.page.unroute("**/notes")
    phone.sees("with the lines from your other device")
    other_field.blur()
    both = "from the phone\nfrom the laptop"
    for each in (field, other_field):
        expect(each).to_have_value(both)
    assert Notebook.objects.get().text == both
    assert phone.told_telegram["web_app_setup_closing_behavior"] == {"need_confirmation": False}


def test_tapped_seats_are_compared_unless_the_tap_is_a_move(bot, open_phone):
    party = bot.party().start("5m")
    party.propose()
    party.press_all(
        (user, "Reject" if user != party.seated[0] else "Approve") for user in party.seated
    )
    party.quest()
    watcher = next(user for user in party.seated if user is not party.leader)
    phone = open_phone(watcher, party.game_id)
    for seat, lines in [
        (0, ["Teams approved: 2 / 2", "Quest 1 succeeded"]),
        (1, ["Voted alike: 1 / 2", "Quest 1 succeeded"]),
        (2, ["Voted alike: 1 / 2", "On no quest together yet"]),
        (0, ["Voted alike: 2 / 2"]),
    ]:
        phone.page.locator(f'.present .place[data-seat="{seat}"]').tap()
        for line in lines:
            phone.sees(line, "#compare")
    expect(phone.page.locator("#compare thead [data-of]:visible")).to_have_count(2)

    leader = open_phone(party.leader, party.game_id)
    leader.tap_seat(3)
    expect(leader.page.locator('[data-on-seat="3"]')).to_have_attribute("aria-pressed", "true")
    expect(leader.page.locator("#compare[open]")).to_have_count(0)
    leader.page.locator("#compare summary").press("Enter")
    leader.page.locator('[data-compare="1"]').press("Space")
    leader.sees("Teams approved: 1 / 2", "#compare")
    assert party.loaded.state.draft.seats == (3,)

    party.choose(party.leader, party.seated[:2], "Propose")
    party.vote()
    phone.sees("Voted alike: 3 / 3", "#compare")


def test_from_the_home_page_through_setup_to_a_game_by_keyboard(bot, open_phone):
    phone = open_phone(bot.tg.user("Uma"), None, size=(320, 568))
    page = phone.page
    page.get_by_role("button", name="Play against computers").press("Enter")
    phone.button("Leave").press("Enter")
    page.get_by_role("button", name="Play against computers").press("Enter")
    oberon = page.get_by_role("button", name="Oberon Evil")
    oberon.press("Space")
    expect(oberon).to_have_attribute("aria-pressed", "true")
    expect(oberon).to_be_focused()
    expect(page.locator(".fault")).to_be_in_viewport()
    expect(page.get_by_role("button", name="Excalibur")).to_have_count(0)
    page.locator("summary", has_text="Expansions").press("Enter")
    page.get_by_role("button", name="Excalibur").press("Space")
    phone.sees("Excalibur", ".deck")
    phone.button("Balanced").press("Enter")
    expect(page.locator(".fault")).to_have_count(0)
    expect(page.get_by_role("button", name="Excalibur")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    phone.button("Start game").press("Enter")
    phone.reaches(1)
    assert Game.objects.latest("pk").setup["options"] == {"excalibur": True}


def test_the_ending_leads_a_player_to_their_review(bot, open_phone):
    party = bot.party().start("5m")
    for user in party.users[:4]:
        party.say(user, "/cancel")
    user = party.users[0]
    phone = open_phone(user, party.game_id)
    phone.page.get_by_role("link", name="Review my game").tap()
    opened = phone.told_telegram["web_app_open_tg_link"]["path_full"]
    assert "Your game as" in bot.say(user, user.chat, f"/start {opened.partition('=')[2]}").text
