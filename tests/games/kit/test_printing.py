import re

import pytest
from django.conf import settings
from playwright.sync_api import expect

ROLES = "merlin percival guinevere good_lancelot cleric troublemaker morgana oberoff trickster"
OPTIONS = (
    "lady_sea excalibur targeting two_fails_fourth_and_fifth random_leader fifth_unvoted "
    "plot_cards merlin_sees_roles secret_votes"
)
FULLEST = "/kit/sheets/?size=10" + "".join(
    f"&{name}={value}"
    for name, values in (("roles", ROLES), ("options", OPTIONS))
    for value in values.split()
)
OVERFLOWING = """[...document.querySelectorAll('.sheet, .card')]
    .filter(box => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
    .map(box => box.innerText.slice(0, 30))"""
PLACES = """boxes => boxes.map(box => {
    const [at, sheet] = [box, box.parentElement].map(each => each.getBoundingClientRect());
    return {sheet: [...document.querySelectorAll('.cards')].indexOf(box.parentElement) >> 1,
            top: Math.round(at.top - sheet.top), html: box.innerHTML,
            left: Math.round(at.left - sheet.left), right: Math.round(sheet.right - at.right)};
})"""


@pytest.mark.parametrize("page_options", [{"viewport": {"width": 375, "height": 700}}])
def test_a_kit_is_made_and_changed_on_a_phone(page, live_server):
    page.goto(f"{live_server.url}/kit/")
    expect(page.get_by_label("Oberoff")).to_be_hidden()
    for label in ("5", "Choose single roles", "Oberoff", "Letter"):
        page.get_by_label(label, exact=True).check()
    page.get_by_role("button", name="Make the kit").click()
    expect(page.locator("header")).to_contain_text("5 players: Loyal Servant ×3, Oberoff, Minion")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.get_by_role("link", name="Change the kit").click()
    expect(page.get_by_label("Oberoff")).to_be_checked()


@pytest.mark.parametrize(("paper", "points"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_each_sheet_is_one_page_of_the_chosen_paper(page, live_server, paper, points):
    page.goto(f"{live_server.url}{FULLEST}&paper={paper}")
    pdf = page.pdf(prefer_css_page_size=True)
    sizes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf)
    assert [(round(float(w)), round(float(h))) for w, h in sizes] == [points] * 19
    assert page.locator(".sheet").count() == 19


def test_the_fullest_kit_fits_its_cards_and_pages_in_every_language(page, live_server):
    page.emulate_media(media="print")
    for language, _name in settings.LANGUAGES:
        page.goto(f"{live_server.url}{FULLEST}&paper=letter&language={language}")
        assert page.evaluate(OVERFLOWING) == [], language


@pytest.mark.parametrize("language", ["en", "fa"])
def test_each_card_meets_a_back_that_is_the_same_for_its_whole_kind(page, live_server, language):
    page.emulate_media(media="print")
    page.goto(f"{live_server.url}/kit/sheets/?size=7&language={language}")
    turned_over = {
        (back["sheet"], back["top"], back["right"]): back["html"]
        for back in page.locator(".back").evaluate_all(PLACES)
    }
    fronts = page.locator(".card").evaluate_all(PLACES)
    backs = [turned_over[card["sheet"], card["top"], card["left"]] for card in fronts]
    roles, votes, quests = backs[:7], backs[7:21], backs[21:29]
    assert [len(set(kind)) for kind in (roles, votes, quests)] == [1, 1, 1]
    assert len(set(backs[:29])) == 3
