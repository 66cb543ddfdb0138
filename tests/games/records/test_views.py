import json

import pytest
from asgiref.sync import async_to_sync
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from playwright.sync_api import expect

from games.models import Game
from games.records.storing import BATCH
from tests.support.games.records import imported, lines, record
from tests.support.games.stored import dealt_game

IMPORT, DOWNLOAD = "admin:games_game_import", "admin:games_game_records"


def upload(content, **fields):
    return {"file": SimpleUploadedFile("games.jsonl", content), **fields}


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
    assert problem in json.loads(response.getvalue())["problem"]


def test_progress_is_sent_while_the_import_is_still_running(async_client, admin_user):
    content = lines(*(record(id=str(number)) for number in range(BATCH + 1)))

    async def stored_at_each_report():
        response = await async_client.post(reverse(IMPORT), upload(content))
        return [await Game.objects.acount() async for _report in response.streaming_content]

    async_client.force_login(admin_user)
    assert async_to_sync(stored_at_each_report)() == [BATCH, BATCH + 1, BATCH + 1]


def test_the_download_has_the_games_that_are_over(admin_client):
    imported(lines(record()))
    dealt_game()
    response = admin_client.get(reverse(DOWNLOAD))
    assert response["Content-Disposition"].startswith("attachment")
    assert json.loads(response.getvalue()) == record()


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
    report = page.locator("#import-report")
    expect(report).to_contain_text("Done: 1 stored, 0 already here, 1 refused.")
    expect(report.locator("td")).to_contain_text(["2", "unknown field `<i>x</i>`"])
    assert Game.objects.get().source == "club"
