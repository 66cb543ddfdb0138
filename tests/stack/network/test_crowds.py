import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import httpx
import pytest

from tests.stack.logging_in import create_admin, first_admin_path
from tests.support.stack import audit
from tests.support.stack.compose import settings_for
from tests.support.stack.players import Party, play_until
from tests.support.stack.processes import PATIENCE
from tests.support.stack.servers import Postgres

PUBLIC = ("/replay/unknown/", "/league/unknown/", "/kit/", "/admin/login/", "/healthz")


def test_250_requests_at_once_leave_connections_for_the_game_and_the_admin(start, telegram, page):
    with (
        closing(Postgres(options=["-c", "max_connections=15"])) as postgres,
        httpx.Client(trust_env=False, timeout=PATIENCE, limits=httpx.Limits()) as crowd,
        ThreadPoolExecutor(250) as clients,
    ):
        database = postgres.create_database("crowded")
        site = start("avalon serve", DATABASE_URL=database, **settings_for(telegram))
        create_admin(page, site.url + first_admin_path(site))
        page.wait_for_url("**/admin/")
        party = Party(telegram)

        asked = [clients.submit(crowd.get, site.url + path) for path in PUBLIC * 50]
        assert page.goto(f"{site.url}/admin/games/game/").status == 200
        play_until(lambda: party.is_over, [party], database)
        answers = [each.result() for each in asked]

        assert [each.status_code for each in answers[:5]] == [404, 404, 200, 200, 200]
        # On a slow machine, the last may wait too long.
        assert all(each.status_code in (200, 404) or "is busy" in each.text for each in answers)
        assert audit.broken_promises([party], database) == []
        assert "too many clients" not in postgres.process.output
        assert "Traceback" not in site.output


@pytest.mark.parametrize("framing", ["Transfer-Encoding: chunked", f"Content-Length: {10**12}"])
def test_an_endless_body_gets_413_and_its_connection_is_closed(start, migrated, framing):
    site = start("avalon serve")
    site.wait_for(site.answers)
    chunk, sent = b"10000\r\n" + bytes(2**16) + b"\r\n", 0

    with socket.create_connection(("127.0.0.1", int(site.settings["PORT"])), PATIENCE) as client:
        client.sendall(f"POST /kit/ HTTP/1.1\r\nHost: localhost\r\n{framing}\r\n\r\n".encode())
        client.sendall(chunk * 2)
        assert client.recv(12) == b"HTTP/1.1 413"
        with suppress(ConnectionError):
            while sent < 2**28:
                sent += client.send(chunk[sent % len(chunk) :])

    # Only what the sockets' own buffers hold.
    assert sent < 2**26
    assert "Traceback" not in site.output


def test_a_browser_is_shown_why_its_upload_was_refused(start, migrated, page, tmp_path):
    site = start("avalon serve")
    create_admin(page, site.url + first_admin_path(site))
    page.wait_for_url("**/admin/")
    page.goto(f"{site.url}/admin/games/game/import/")
    file = tmp_path / "games.jsonl"
    file.write_bytes((b" " * 999 + b"\n") * 20_000)
    page.set_input_files("[name=file]", file)

    page.locator("#import-form button").click()
    page.get_by_role("button", name="Import these games").click()
    page.get_by_text("Done.").wait_for()

    page.goto(f"{site.url}/admin/games/game/import/")
    page.set_input_files("[name=file]", file)
    page.context.clear_cookies()
    page.locator("#import-form button").click()
    assert "you may have been logged out" in page.get_by_text("If the file is small").inner_text()
