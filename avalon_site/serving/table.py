"""The table's stream and taps, answered on the event loop: a view would hold a thread for each."""

import asyncio
import contextlib
import itertools
from collections.abc import AsyncIterator
from dataclasses import replace
from http import HTTPStatus
from urllib.parse import parse_qsl

import msgspec
from django.conf import settings
from django.http.request import split_domain_port, validate_host
from django.urls import reverse
from telegram.error import TelegramError

from avalon_site.serving.event_stream import EventStream
from avalon_site.serving.gate import refusals
from avalon_site.serving.gate.asgi import Receive, Reply, Scope, Send, header
from avalon_site.serving.gate.bodies import Body
from avalon_site.serving.gate.interpreter_lock import QuickHandover
from avalon_site.serving.gate.queues import Busy, FairQueue, Quota
from telegram_bot.client import identity
from telegram_bot.client.transport import make_bot
from telegram_bot.database_thread import DATABASE_TROUBLE, DatabaseThread
from telegram_bot.handlers import throttle
from telegram_bot.miniapp import limits
from telegram_bot.miniapp.access import Denial, NeedsMembership, TurnedAway, explained
from telegram_bot.miniapp.identity import Visitor, signed_visitor
from telegram_bot.miniapp.limits import Allowance
from telegram_bot.miniapp.live.members import Members
from telegram_bot.miniapp.live.streams import Stream
from telegram_bot.miniapp.live.watcher import AT_ONCE, LOOK_SECONDS, Watcher
from telegram_bot.miniapp.notes import NoteReceipt
from telegram_bot.miniapp.pages import Wish
from telegram_bot.miniapp.shell import PRIVATE_HEADERS
from telegram_bot.miniapp.taps import POSTS, Receipt, run_post
from telegram_bot.outbox.lookups.findings import NeedsLookup
from telegram_bot.receiving.held_presses import look_up
from telegram_bot.runtime import Runtime, repeat

_STATUS = {
    Denial.UNSIGNED: HTTPStatus.UNAUTHORIZED,
    Denial.EXPIRED: HTTPStatus.UNAUTHORIZED,
    Denial.BAD_REQUEST: HTTPStatus.BAD_REQUEST,
    Denial.TOO_OFTEN: HTTPStatus.TOO_MANY_REQUESTS,
    Denial.BUSY: HTTPStatus.SERVICE_UNAVAILABLE,
}
_LARGEST_ID = 10**15
# Of the time, in a process with a bot: after a restart every page is opened at once.
_DRAWING_SHARE = 0.6
_BEATS_TO_A_REFRESH = 4


class TableDoor:
    def __init__(self, runtime: Runtime | None, handover: QuickHandover) -> None:
        """A web process may have no bot running in it."""
        self._runtime, self._handover = runtime, handover
        self._bot = runtime.bot if runtime else make_bot()
        # Taps take their place among the presses.
        self._database = runtime.database if runtime else DatabaseThread("taps")
        self._drawing = FairQueue(
            at_once=1,
            of_a_kind=1,
            places=limits.STREAMS_IN_ALL,
            share=_DRAWING_SHARE if runtime else 1,
        )
        self._members = Members(self._bot)
        self.watcher = Watcher(self._members, self._turn)
        self._openings, self._taps = Allowance(limits.OPENINGS), Allowance(limits.TAPS)
        self._posting = Quota(limits.STREAMS_EACH)
        self._names = {reverse("table_request", args=[name]): name for name in ("stream", *POSTS)}

    def answers(self, path: str) -> bool:
        return path in self._names

    async def answer(self, scope: Scope, receive: Receive, send: Send) -> Reply | None:
        """None if a stream has been sent."""
        name = self._names[scope["path"].rstrip("/")]
        host, _port = split_domain_port(header(scope, b"host").decode("latin-1"))
        if not validate_host(host, settings.ALLOWED_HOSTS):
            return Reply(HTTPStatus.BAD_REQUEST)
        if scope["method"] != ("GET" if name == "stream" else "POST"):
            return Reply(HTTPStatus.METHOD_NOT_ALLOWED)
        visitor = signed_visitor(header(scope, b"authorization"))
        if visitor is None:
            return _refusal(Denial.UNSIGNED, refusals.language_of(scope))
        if not visitor.is_fresh:
            return _refusal(Denial.EXPIRED, visitor.language())
        try:
            if name == "stream":
                return await self._stream(visitor, scope, receive, send)
            return await self._post(name, visitor, Body(scope, receive, limits.LARGEST_BODY))
        except TurnedAway as away:
            return self._turn_away(away.reason, visitor.language())
        except (Busy, *DATABASE_TROUBLE):
            return _refusal(Denial.BUSY, visitor.language())

    async def run(self) -> None:
        work = [repeat(self.watcher.look, LOOK_SECONDS, self.watcher.wake)]
        if not self._runtime:
            work.append(repeat(self._stand_in_for_the_bot, 60))
        await asyncio.gather(*work)

    async def close(self) -> None:
        await self.watcher.close()
        if not self._runtime:
            await self._bot.request.shutdown()
            await self._database.close()

    def _turn_away(self, reason: Denial, language: str) -> Reply:
        """A page takes "not yours" as final. For any game alike, so as not to tell which exist."""
        is_unsure = reason is Denial.NOT_YOURS and self._members.is_swamped()
        return _refusal(Denial.BUSY if is_unsure else reason, language)

    async def _stand_in_for_the_bot(self) -> None:
        await self._database.background(throttle.forget_the_quiet)
        if not identity.username:
            # The bot's own process says what is wrong.
            with contextlib.suppress(TelegramError):
                await self._bot.initialize()
                identity.learn(self._bot.bot)

    @contextlib.asynccontextmanager
    async def _turn(self, kind: str) -> AsyncIterator[None]:
        async with contextlib.nullcontext() if kind == AT_ONCE else self._drawing.turn(kind):
            with self._handover:
                yield

    async def _stream(
        self, visitor: Visitor, scope: Scope, receive: Receive, send: Send
    ) -> Reply | None:
        await Body(scope, receive, 0).read()
        if not self._openings.take(visitor.id):
            raise TurnedAway(Denial.TOO_OFTEN)
        stream = Stream(visitor, _wish_in(scope["query_string"]))
        try:
            await self.watcher.open(stream)
            await EventStream(scope, receive, send).carry(stream, self._look_after(stream))
        except TurnedAway as away:
            return self._turn_away(away.reason, stream.language)
        finally:
            self.watcher.forget(stream)
        return None

    async def _look_after(self, stream: Stream) -> None:
        """By the connection's own clock, which no game can move."""
        loop = asyncio.get_running_loop()
        began_at = loop.time()
        for beat in itertools.count(1):
            await asyncio.sleep(began_at + beat * limits.BEAT_SECONDS - loop.time())
            stream.push(b":\n\n")
            await self.watcher.check_on(stream)
            if stream.wish.game is None or beat % _BEATS_TO_A_REFRESH == 0:
                with contextlib.suppress(Busy, *DATABASE_TROUBLE):
                    await self.watcher.refresh([stream])

    async def _post(self, name: str, visitor: Visitor, body: Body) -> Reply:
        if not self._taps.take(visitor.id):
            raise TurnedAway(Denial.TOO_OFTEN)
        with self._posting.one_of(visitor.id):
            try:
                content: object = msgspec.json.decode(await body.read(), type=POSTS[name][0])
            except (msgspec.DecodeError, ValueError, RecursionError):
                raise TurnedAway(Denial.BAD_REQUEST) from None
            receipt = await self._run(name, visitor, content)
        if receipt.stored:
            self.watcher.stored_by(visitor.id)
            if self._runtime:
                self._runtime.sender.wake.set()
        return _json(HTTPStatus.OK, receipt)

    async def _run(self, name: str, visitor: Visitor, content: object) -> Receipt | NoteReceipt:
        """Again each time that Telegram has to be asked something first."""
        while True:
            try:
                return await self._database.urgent(run_post, name, visitor, content)
            except NeedsMembership as needed:
                if not await self._members.includes(needed.chat_id, visitor.id):
                    raise TurnedAway(Denial.NOT_YOURS) from None
                visitor = replace(visitor, member_of=needed.chat_id)
            except NeedsLookup as need:
                findings = await look_up(self._bot, self._database, need, visitor.findings)
                visitor = replace(visitor, findings=findings)


def _wish_in(query: bytes) -> Wish:
    try:
        wish = msgspec.convert(dict(parse_qsl(query.decode())), Wish, strict=False)
    except (msgspec.ValidationError, ValueError):
        raise TurnedAway(Denial.BAD_REQUEST) from None
    if not 0 <= (wish.game or 0) < _LARGEST_ID:
        raise TurnedAway(Denial.BAD_REQUEST)
    return wish


def _refusal(reason: Denial, language: str) -> Reply:
    return _json(_STATUS.get(reason, HTTPStatus.FORBIDDEN), explained(reason, language))


def _json(status: HTTPStatus, content: object) -> Reply:
    return Reply(status, msgspec.json.encode(content), "application/json", PRIVATE_HEADERS)
