import gzip
import json
import re

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from playwright.sync_api import expect

from games.jobs import running
from games.jobs.running import run_jobs, take_turn
from games.models import Game, Job, JobChunk
from games.records import jobs
from games.records.storing import BATCH
from games.services.people.players import erase_if_free
from tests.support.games.leagues import finish
from tests.support.games.records import imported, lines, record
from tests.support.games.stored import dealt_game, make_player

IMPORT, DOWNLOAD = "admin:games_game_import", "admin:games_game_records"


def upload(content, **fields):
    return {"file": SimpleUploadedFile("games.jsonl", content), **fields}


def confirmed(client, content):
    preview = client.post(reverse(IMPORT), upload(content)).url
    return client.post(preview, {"do": "confirm"}).url


def test_only_a_superuser_may_import(client, django_user_model):
    assert client.post(reverse(IMPORT), upload(lines(record()))).status_code == 302
    client.force_login(django_user_model.objects.create_user("organiser", is_staff=True))
    assert client.get(reverse(IMPORT)).status_code == 403
    assert client.post(reverse(IMPORT), upload(lines(record()))).status_code == 403
    assert not Game.objects.exists()


@pytest.mark.parametrize(
    ("content", "source", "problem"), [(b"", "", "empty"), (b"{}", "<b>", "A source is")]
)
def test_a_bad_upload_says_why(admin_client, content, source, problem):
    response = admin_client.post(reverse(IMPORT), upload(content, source=source))
    assert problem in response.text


@pytest.fixture
def no_file_is_small(monkeypatch):
    monkeypatch.setattr(running, "SMALL_UPLOAD", 0)


def test_a_small_file_is_imported_at_once(admin_client, monkeypatch):
    monkeypatch.setattr(running, "SECONDS_IN_A_REQUEST", 600)
    page = admin_client.get(confirmed(admin_client, lines(record())))
    assert "Done. 1 stored, 0 already here, 0 refused." in page.text
    assert not JobChunk.objects.exists()


@pytest.mark.usefixtures("no_file_is_small")
def test_a_file_sent_twice_is_one_job_which_can_be_stopped(admin_client):
    (address,) = {confirmed(admin_client, lines(record())) for _ in "12"}
    assert "stopped on request" in admin_client.post(address, follow=True).text
    run_jobs()
    assert not Game.objects.exists()
    assert not JobChunk.objects.exists()


@pytest.mark.usefixtures("no_file_is_small")
@pytest.mark.parametrize("ending", [b"", b"damage"])
def test_an_import_that_is_put_aside_at_every_step_counts_each_line_once(
    admin_client, monkeypatch, ending
):
    monkeypatch.setattr(running, "TURN_SECONDS", 0)
    games = [record(id=str(number)) for number in range(2 * BATCH)]
    content = gzip.compress(b"\n{}\n" + lines(*games, games[0]) + b"{}\n") + ending
    address = confirmed(admin_client, content)
    stored = []
    while not (job := Job.objects.get()).has_ended:
        take_turn(job, seconds=0)
        stored.append(Game.objects.count())
    assert stored == [BATCH - 1, 2 * BATCH - 1, 2 * BATCH, 2 * BATCH]
    page = admin_client.get(address).text
    assert f"200 stored, 1 already here, {2 + bool(ending)} refused" in page
    assert re.findall(r"Line (\d+):", page) == ["2", "204"] + ["205"] * bool(ending)


def test_only_the_first_refusals_are_kept(admin_client, monkeypatch):
    monkeypatch.setattr(jobs, "REFUSALS_SHOWN", 2)
    address = confirmed(admin_client, b"{}\n" * (BATCH + 5))
    run_jobs()
    page = admin_client.get(address).text
    assert (page.count("<li>Line "), "The last 103 refusals are not listed" in page) == (2, True)


def test_the_download_has_the_games_that_are_over(admin_client):
    imported(lines(record()))
    dealt_game()
    response = admin_client.get(reverse(DOWNLOAD))
    assert response["Content-Disposition"].startswith("attachment")
    assert json.loads(response.getvalue()) == record()


@pytest.mark.usefixtures("no_file_is_small")
def test_the_page_lists_refusals_by_line_as_text(page, live_server, admin_client):
    session = admin_client.cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    page.goto(live_server.url + reverse(IMPORT))
    content = lines(record(), record(**{"<i>x</i>": 1}))
    file = {"name": "games.jsonl", "mimeType": "text/plain", "buffer": content}
    page.get_by_label("File of records").set_input_files(file)
    expect(page.get_by_label("Source")).to_have_value("")
    page.get_by_label("Source").fill("Club")
    page.get_by_role("button", name="Import", exact=True).click()
    page.get_by_role("button", name="Import these games").click()
    expect(report := page.locator(".job")).to_contain_text("Starting")
    run_jobs()
    expect(report).to_contain_text("Done. 1 stored, 0 already here, 1 refused.")
    expect(report.locator("li")).to_contain_text(re.compile("Line 2: .* `<i>x</i>`"))
    assert Game.objects.get().source == "club"


@pytest.mark.usefixtures("no_file_is_small")
def test_an_import_can_be_followed_on_a_phone_without_scripts(page, live_server, admin_client):
    size = {"width": 360, "height": 640}
    with page.context.browser.new_context(java_script_enabled=False, viewport=size) as context:
        session = admin_client.cookies["sessionid"].value
        context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
        (plain := context.new_page()).goto(live_server.url + reverse(IMPORT))
        file = {"name": "games.jsonl", "mimeType": "text/plain", "buffer": lines(record())}
        plain.get_by_label("File of records").set_input_files(file)
        plain.get_by_role("button", name="Import", exact=True).click()
        plain.get_by_role("button", name="Import these games").click()
        expect(plain.get_by_role("progressbar")).to_be_in_viewport(ratio=1)
        run_jobs()
        expect(plain.get_by_text("Done. 1 stored")).to_be_visible(timeout=30_000)


def test_a_preview_says_what_the_file_holds_and_stores_nothing(admin_client):
    imported(lines(record(id="old")))
    content = lines(record(id="old"), record(id="new")) + b"{"
    address = admin_client.post(reverse(IMPORT), upload(content)).url
    run_jobs()
    page = admin_client.get(address).text
    assert "1 new game, 1 already here, 1 to be refused" in page
    assert "Line 3: It is not one whole JSON object" in page
    assert Game.objects.count() == 1
    for _press in "12":
        admin_client.post(address, {"do": "confirm"})
    run_jobs()
    assert "Done. 1 stored, 1 already here, 1 refused." in admin_client.get(address).text


def test_only_the_start_of_a_long_file_is_previewed(admin_client):
    content = gzip.compress(lines(*(record(id=str(number)) for number in range(201))))
    page = admin_client.post(reverse(IMPORT), upload(content), follow=True).text
    assert "only its start" in page
    assert "200 new games, 0 already here, 0 to be refused" in page


def test_a_preview_is_its_senders_alone_and_can_be_cancelled(admin_client, client):
    address = admin_client.post(reverse(IMPORT), upload(lines(record()))).url
    client.force_login(User.objects.create_superuser("other"))
    assert client.post(address, {"do": "confirm"}).status_code == 404
    admin_client.post(address, {"do": "cancel"})
    assert not Job.objects.exists()


def test_a_held_file_goes_when_someone_who_has_played_is_forgotten(admin_client):
    played = finish(dealt_game()).seats[0].player
    admin_client.post(reverse(IMPORT), upload(lines(record())))
    erase_if_free(make_player())
    assert JobChunk.objects.exists()
    erase_if_free(played)
    assert not JobChunk.objects.exists()
