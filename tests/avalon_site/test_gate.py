"""The real Django behind the gate, with clients that misbehave at exact moments."""

import asyncio
import sys

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from avalon_site.asgi import application
from avalon_site.serving.application import Gate
from avalon_site.serving.gate import asgi, bodies, pages, queues
from games.admin.parts import exports
from games.jobs.running import run_jobs
from games.leagues.files import grid
from games.leagues.services.results import imports
from games.models import Job
from tests.support.games.leagues import Club

pytestmark = pytest.mark.django_db(transaction=True)

PART = 2**15
ROSTER, GAMES, RULES = (f"/admin/leagues/season/1/{page}/" for page in ("sheets", "games", "rules"))
IMPORT = "/admin/games/game/import/"


class Caller:
    """`parts` of a body arrive, and then its end, or with `stalls` nothing more."""

    def __init__(self, path, *, cookie="", parts=0, stalls=False, reads=True, **headers):
        headers = {"host": "localhost", "cookie": cookie, **headers}
        self.scope = {
            "type": "http",
            "method": "POST" if parts else "GET",
            "path": path,
            "headers": [(n.replace("_", "-").encode(), v.encode()) for n, v in headers.items()],
        }
        self._parts, self._stalls, self._reads, self._has_ended = parts, stalls, reads, False
        self.sent, self.status, self.text = 0, None, ""
        self.is_stuck, self.leaves = asyncio.Event(), asyncio.Event()

    async def call(self, gate):
        await gate(self.scope, self._receive, self._send)
        return self.status

    async def _receive(self):
        if self.sent < self._parts * PART:
            self.sent += PART
            return {"type": "http.request", "body": bytes(PART), "more_body": True}
        if self._stalls:
            self.is_stuck.set()
        elif not self._has_ended:
            self._has_ended = True
            return {"type": "http.request"}
        await self.leaves.wait()
        return {"type": "http.disconnect"}

    async def _send(self, message):
        self.status = message.get("status", self.status)
        self.text += message.get("body", b"").decode(errors="replace")
        if not self._reads:
            self.is_stuck.set()
            await self.leaves.wait()


@pytest.fixture
def gate(monkeypatch):
    monkeypatch.setattr(asgi, "_LINGER_SECONDS", 0)
    return Gate(application, None)


def cookie_of(name, **rights):
    client = Client()
    client.force_login(User.objects.create_user(name, **{"is_staff": True, **rights}))
    return f"sessionid={client.cookies['sessionid'].value}"


@pytest.fixture
def cookies():
    return {
        "stranger": "",
        "forger": f"sessionid={'a' * 32}",
        "former organiser": cookie_of("cyd", is_staff=False),
        "organiser": cookie_of("ann"),
        "admin": cookie_of("bob", is_superuser=True),
    }


async def while_stuck(gate, callers, then):
    tasks = [asyncio.create_task(caller.call(gate)) for caller in callers]
    for caller in callers:
        await caller.is_stuck.wait()
    statuses = [await caller.call(gate) for caller in then]
    assert not any(task.done() for task in tasks)
    for caller in callers:
        caller.leaves.set()
    await asyncio.gather(*tasks)
    return statuses


@pytest.mark.parametrize(
    ("who", "path", "limit"),
    [
        ("stranger", "/admin/login/", bodies.LARGEST_FROM_A_STRANGER),
        ("stranger", "/healthz", bodies.LARGEST_FROM_A_STRANGER),
        ("stranger", GAMES, bodies.LARGEST_FROM_A_STRANGER),
        ("forger", GAMES, bodies.LARGEST_FROM_A_STRANGER),
        ("former organiser", GAMES, bodies.LARGEST_FROM_A_STRANGER),
        ("organiser", RULES, bodies.LARGEST_FORM),
        ("organiser", IMPORT, bodies.LARGEST_FORM),
        ("organiser", ROSTER, bodies.LARGEST_FORM + grid.LARGEST_FILE),
        ("organiser", GAMES, bodies.LARGEST_FORM + imports.LARGEST_FILE),
        ("admin", "/nowhere/", bodies.LARGEST_FORM),
    ],
)
def test_a_body_is_cut_off_at_the_limit_of_its_sender_and_page(gate, cookies, who, path, limit):
    endless = Caller(path, cookie=cookies[who], parts=10**9)
    declared = Caller(path, cookie=cookies[who], parts=10**9, content_length=str(limit + 1))
    fitting = Caller(path, cookie=cookies[who], parts=limit // PART)

    async def one_by_one():
        return [await caller.call(gate) for caller in (endless, declared, fitting)]

    asyncio.run(one_by_one())
    assert (endless.status, declared.status, declared.sent) == (413, 413, 0)
    assert limit < endless.sent <= limit + PART
    assert fitting.status in (200, 403, 404)


def test_an_admin_may_import_more_than_an_organiser_until_logging_out(gate, cookies):
    parts = 2 * imports.LARGEST_FILE // PART
    assert reverse("admin:games_game_import") == IMPORT
    before, after = (Caller(IMPORT, cookie=cookies["admin"], parts=parts) for _ in range(2))

    asyncio.run(before.call(gate))
    User.objects.get(username="bob").delete()
    asyncio.run(after.call(gate))

    assert before.sent == parts * PART
    assert after.status == 413


@pytest.mark.parametrize("who", ["stranger", "organiser", "admin"])
@pytest.mark.parametrize("fault", [{"parts": 1, "stalls": True}, {"reads": False}])
def test_clients_that_stall_hold_no_turn(gate, cookies, who, fault):
    def caller(**manners):
        return Caller("/kit/", cookie=cookies[who], **manners)

    stalled = [caller(**fault) for _ in range(6)]
    assert asyncio.run(while_stuck(gate, stalled, [caller()])) == [200]


def test_one_account_has_two_uploads_under_way_at_most(gate, cookies):
    def upload(who, **manners):
        return Caller(GAMES, cookie=cookies[who], parts=1, **manners)

    stalled = [upload("organiser", stalls=True) for _ in range(2)]
    others = [upload("organiser"), upload("admin"), Caller("/admin/", cookie=cookies["organiser"])]
    assert asyncio.run(while_stuck(gate, stalled, others)) == [503, 403, 200]


def test_a_body_that_stops_is_given_up(gate, monkeypatch):
    monkeypatch.setattr(bodies, "STALL_SECONDS", 0.01)
    assert asyncio.run(Caller("/admin/login/", parts=1, stalls=True).call(gate)) == 408


def test_an_export_that_nobody_reads_gives_its_turn_back(gate, cookies, monkeypatch):
    monkeypatch.setattr(pages, "STALL_SECONDS", 0.01)
    monkeypatch.setattr(exports, "FEW_RECORDS", 0)
    Club().game()
    asyncio.run(Caller(reverse("admin:games_game_records"), cookie=cookies["admin"]).call(gate))
    run_jobs()
    export = reverse("admin:games_job_download", args=[Job.objects.get(owner__username="bob").pk])

    async def more_than_there_are_turns():
        return [
            await Caller(export, cookie=cookies["admin"], reads=False).call(gate) for _ in range(6)
        ]

    assert asyncio.run(more_than_there_are_turns()) == [200] * 6


def test_no_page_is_drawn_for_a_client_that_has_left(gate):
    caller = Caller("/kit/")
    caller.leaves.set()
    assert asyncio.run(caller.call(gate)) is None


def test_whoever_waited_too_long_is_told_to_come_back(gate, monkeypatch):
    monkeypatch.setattr(queues, "LONGEST_WAIT", 0)
    caller = Caller("/kit/")
    assert asyncio.run(caller.call(gate)) == 503
    assert "This page is busy" in caller.text


def test_the_bot_has_its_usual_switch_interval_back_after_the_last_request(gate):
    usual = sys.getswitchinterval()
    stalled = Caller("/kit/", parts=1, stalls=True)
    assert asyncio.run(while_stuck(gate, [stalled], [Caller("/kit/", parts=9)])) == [413]
    assert sys.getswitchinterval() == usual


def test_organisers_who_upload_leave_the_others_their_pages():
    uploaders = [cookie_of(name) for name in ("ann", "bob")]
    working, done = [], asyncio.Event()

    async def django(scope, receive, send):
        while (await receive()).get("more_body"):
            pass
        if scope["method"] == "POST":
            working.append(scope)
            await done.wait()
        await send({"type": "http.response.start", "status": 200, "headers": []})

    async def a_page_during_four_uploads():
        gate, how = Gate(django, None), {"parts": 1, "content_type": "multipart/form-data"}
        uploads = [Caller(GAMES, cookie=each, **how).call(gate) for each in uploaders * 2]
        uploading = asyncio.gather(*uploads)
        while len(working) < 2:
            await asyncio.sleep(0.01)
        await Caller(RULES, cookie=uploaders[0]).call(gate)
        at_once = len(working)
        done.set()
        return at_once, await uploading

    assert asyncio.run(a_page_during_four_uploads()) == (2, [200] * 4)


def test_health_needs_no_right_host_and_no_https(gate, settings):
    settings.SECURE_SSL_REDIRECT = True
    probe = Caller(reverse("health"), host="10.0.0.7:8000", x_forwarded_proto="http")
    assert asyncio.run(probe.call(gate)) == 200


@pytest.mark.parametrize("path", ["/telegram/webhook", "/metrics", "/healthz/other"])
@pytest.mark.parametrize("parts", [0, 1])
def test_an_address_for_machines_that_is_turned_off_is_not_found(gate, path, parts):
    assert asyncio.run(Caller(path, parts=parts).call(gate)) == 404
