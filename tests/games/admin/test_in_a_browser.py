import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from games.access.links import first_admin_link, login_link
from games.admin.parts import exports
from games.jobs.running import run_jobs
from games.simulation.sample_games import simulate_games
from tests.support.browser import browser, page, page_options  # noqa: F401
from tests.support.games.stored import dealt_game

PHONE = {"viewport": {"width": 360, "height": 740}, "color_scheme": "dark"}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
CHARTED = """name => Chart.getChart(document.querySelector(`[data-chart=${name}]`))
    .data.datasets.flatMap(series => series.data).reduce((sum, games) => sum + games)"""


@pytest.mark.parametrize("page_options", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_new_admin_explores_the_dashboard_and_pauses_a_game(page, live_server, settings):  # noqa: F811
    settings.PUBLIC_URL = live_server.url
    group, *_others = simulate_games(40)
    live = dealt_game(group=group).game
    fetched = []
    page.on("response", lambda response: fetched.append((response.url, response.status)))

    def fits():
        return page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.goto(first_admin_link())
    page.get_by_label("Username").fill("ada")
    for box in page.locator("[type=password]").all():
        box.fill("grail and round table")
    page.get_by_role("button", name="Create admin").click()
    expect(page.locator(".av-figure").first).to_have_text("40")
    page.wait_for_load_state()
    assert page.evaluate(CHARTED, "timeline") == page.evaluate(CHARTED, "lengths") == 40
    assert fits()

    if page.viewport_size == PHONE["viewport"]:
        page.get_by_text("Filters", exact=True).click()
    page.locator("[name=group]").select_option(label=group.title)
    page.get_by_role("button", name="Filter").click()
    finished = group.games.count() - 1
    expect(page.locator(".av-figure").first).to_have_text(str(finished))
    page.wait_for_load_state()
    assert page.evaluate(CHARTED, "timeline") == finished

    page.get_by_role("link", name=f"{live} Playing").click()
    page.get_by_role("button", name="Pause").click()
    expect(page.get_by_role("button", name="Resume")).to_be_visible()
    assert fits()
    page.get_by_role("link", name=group.title).click()
    page.locator(".av-bars a").first.click()
    expect(page.get_by_text("Found as Merlin")).to_be_visible()
    assert fits()
    page.get_by_role("link", name="See all").click()
    page.locator(".field-game a").first.click()
    page.get_by_role("link", name="Watch the replay").click()
    page.wait_for_url("**/replay/**")
    assert [each for each in fetched if each[1] >= 400 or live_server.url not in each[0]] == []


def test_an_export_counts_its_rows_and_saves_the_file(
    page,  # noqa: F811
    live_server,
    settings,
    admin_user,
    monkeypatch,
    tmp_path,
):
    settings.PUBLIC_URL = live_server.url
    monkeypatch.setattr(exports, "SHORT_LIST", 5)
    simulate_games(12)
    page.goto(login_link(admin_user, leads_to="/admin/games/game/"))
    page.get_by_role("button", name="Log in").click()
    page.wait_for_url("**/games/game/")
    page.get_by_role("link", name="XLSX").click()
    expect(page.locator(".job")).to_contain_text("0 of 12 games")
    run_jobs()
    expect(page.locator(".job")).to_contain_text("Done. 12 of 12 games")
    with page.expect_download() as download:
        page.get_by_role("link", name="games.xlsx").click()
    download.value.save_as(saved := tmp_path / download.value.suggested_filename)
    assert saved.name == "games.xlsx"
    assert load_workbook(saved).active.max_row == 13

    page.get_by_role("link", name="Continue").click()
    page.get_by_role("link", name="CSV").click()
    page.wait_for_url("**/games/job/**")
    page.context.clear_cookies()
    expect(page.locator(".job")).to_contain_text("You can no longer see this job")
