"""Django's pages, a few at a time. A turn covers the work, and no waiting for the client."""

import asyncio
from contextlib import AbstractAsyncContextManager, AsyncExitStack, ExitStack

from django.conf import settings
from django.http import parse_cookie

from avalon_site.serving.gate.asgi import (
    STALL_SECONDS,
    Application,
    Message,
    Receive,
    Scope,
    Send,
    check_still_there,
    header,
)
from avalon_site.serving.gate.bodies import LARGEST_FORM, LARGEST_FROM_A_STRANGER, Body
from avalon_site.serving.gate.database import from_database
from avalon_site.serving.gate.logins import StaffLogin, login_of
from avalon_site.serving.gate.queues import FairQueue, Quota

Turn = AbstractAsyncContextManager[None]

# A crowd at one of these leaves the others their turns.
_SECTIONS = ("replay", "league", "kit", "static", "admin", "enter")
_RECHECK_SECONDS, _FORGET_SECONDS = 60, 24 * 60 * 60


class Pages:
    def __init__(self, django: Application, *, share: float) -> None:
        self._django = django
        self._public = FairQueue(at_once=1, of_a_kind=1, places=300, share=share)
        # Anyone can become an organiser, so they are paced too, and cannot crowd out an admin.
        self._organisers = FairQueue(at_once=4, of_a_kind=2, places=50, share=share)
        # These can take a minute, so they must not use up the turns for pages.
        self._organisers_files = FairQueue(at_once=2, of_a_kind=1, places=10, share=share)
        self._admins = FairQueue(at_once=4, of_a_kind=4, places=300, share=1)
        self._uploads = Quota(2)
        self._logins: dict[str, StaffLogin] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        login, path = await self._login(scope), scope["path"]
        limit = LARGEST_FROM_A_STRANGER
        if login and scope["method"] == "POST":
            limit = login.largest_body(path)
        body = Body(scope, receive, limit)
        section = path.partition("/")[2].partition("/")[0]
        if login and not login.is_admin and _moves_a_file(scope):
            turn: Turn = self._organisers_files.turn(login.user_id)
        else:
            turn = self._turn(login, section if section in _SECTIONS else "other")
        visit = _Visit(body, turn, receive, send, may_stream=login is not None)
        with ExitStack() as held:
            if login and limit > LARGEST_FORM:
                # Uploads wait on disk.
                held.enter_context(self._uploads.one_of(login.user_id))
            await visit.make(self._django, scope)

    async def _login(self, scope: Scope) -> StaffLogin | None:
        cookies = parse_cookie(header(scope, b"cookie").decode("latin-1"))
        if not (key := cookies.get(settings.SESSION_COOKIE_NAME)):
            return None
        known = self._logins.get(key)
        if known and scope["method"] != "POST" and known.seconds_since_check < _RECHECK_SECONDS:
            return known
        # A cookie proves nothing yet, so its first check waits among the public.
        async with self._turn(known, "cookies"):
            login = await from_database(lambda: login_of(key))
        self._logins = {
            other: each
            for other, each in self._logins.items()
            if other != key and each.seconds_since_check < _FORGET_SECONDS
        }
        if login:
            self._logins[key] = login
        return login

    def _turn(self, login: StaffLogin | None, section: str) -> Turn:
        if login is None:
            return self._public.turn(section)
        return (self._admins if login.is_admin else self._organisers).turn(login.user_id)


def _moves_a_file(scope: Scope) -> bool:
    is_upload = header(scope, b"content-type").lower().startswith(b"multipart/")
    return is_upload or "/export." in scope["path"] or scope["path"].endswith("/download/")


class _Visit:
    """Django reads a whole body before it takes a thread, so the turn starts with the last part.

    The answer is held until the turn is over. Only a job's download is streamed.
    """

    def __init__(
        self, body: Body, turn: Turn, receive: Receive, send: Send, *, may_stream: bool
    ) -> None:
        self._body, self._turn, self._may_stream = body, turn, may_stream
        self._from_client, self._to_client = receive, send
        self._held = AsyncExitStack()
        self._answer: list[Message] = []
        self._streaming = asyncio.Event()

    async def make(self, django: Application, scope: Scope) -> None:
        async with self._held:
            await django(scope, self._receive, self._send)
        for message in self._answer:
            await self._to_client(message)

    async def _receive(self) -> Message:
        if self._body.is_whole:
            # A view cannot be stopped. If Django heard that the client left, it would give up
            # the turn with the thread still at work.
            await self._streaming.wait()
            return await self._from_client()
        part = await self._body.next_part()
        if self._body.is_whole:
            await self._held.enter_async_context(self._turn)
            await check_still_there(self._from_client)
        return part

    async def _send(self, message: Message) -> None:
        if self._may_stream and message["type"] == "http.response.start":  # noqa: SIM102
            if b"content-length" not in (name.lower() for name, _value in message["headers"]):
                self._streaming.set()
        if not self._streaming.is_set():
            self._answer.append(message)
            return
        try:
            async with asyncio.timeout(STALL_SECONDS):
                await self._to_client(message)
        except TimeoutError:
            # This is how Django hears of a lost client, and it then closes the response.
            raise asyncio.CancelledError from None
