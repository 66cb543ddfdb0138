"""Every request starts here. Machines are answered ahead of Django's host check and redirect."""

import asyncio
import hmac
import json
import time
from http import HTTPStatus

from django.conf import settings
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from avalon_site.monitoring import health
from avalon_site.monitoring.metrics import metrics_page
from avalon_site.serving.gate import refusals
from avalon_site.serving.gate.bodies import LARGEST_FROM_A_STRANGER, Body, Stalled, TooLarge
from avalon_site.serving.gate.database import from_database
from avalon_site.serving.gate.interpreter_lock import QuickHandover
from avalon_site.serving.gate.lanes import Busy, Lane
from avalon_site.serving.gate.messages import Application, Gone, Receive, Reply, Scope, Send, header
from avalon_site.serving.gate.pages import Pages
from telegram_bot.receiving import webhook
from telegram_bot.runtime import Runtime

LARGEST_UPDATE = 2**20
# Of the time: for pages in a process with a bot, and for the small replies made here.
_PAGES_SHARE, _REPLIES_SHARE = 0.2, 0.05
_PAUSE_WHEN_FULL = 5
_HEALTH_PATHS = {"/healthz": "database"} | {f"/healthz/{part}": part for part in health.PARTS}


class Front:
    def __init__(self, django: Application | None, bot: Runtime | None) -> None:
        self._bot = bot
        self._pages = Pages(django, share=_PAGES_SHARE if bot else 1) if django else None
        self._monitors = Lane(at_once=1, of_a_kind=1, places=300, share=_REPLIES_SHARE)
        self._refusals = Lane(at_once=1, of_a_kind=1, places=300, share=_REPLIES_SHARE)
        self._quick_handover = QuickHandover()
        self._read_at, self._states = 0.0, dict[str, str]()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            reply = await self._answer(scope, receive, send)
        except Gone:
            return
        except Busy:
            reply = refusals.busy(scope)
        except TooLarge:
            reply = refusals.too_large()
        except Stalled:
            reply = Reply(HTTPStatus.REQUEST_TIMEOUT)
        if reply:
            if reply.status != HTTPStatus.OK:
                await self._pace_refusals(reply.status)
            await reply.send_with(send)

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> Reply | None:
        """None if a page has answered."""
        path = scope["path"].rstrip("/")
        if path == webhook.PATH and self._bot and self._bot.webhook:
            return await _update(self._bot, self._bot.webhook, scope, receive)
        with self._quick_handover:
            return await self._in_turn(path, scope, receive, send)

    async def _in_turn(self, path: str, scope: Scope, receive: Receive, send: Send) -> Reply | None:
        if path in _HEALTH_PATHS:
            await Body(scope, receive, LARGEST_FROM_A_STRANGER).read()
            return await self._health(_HEALTH_PATHS[path])
        if path == "/metrics" and settings.METRICS_TOKEN:
            await Body(scope, receive, LARGEST_FROM_A_STRANGER).read()
            if not _carries(scope, b"authorization", f"Bearer {settings.METRICS_TOKEN}"):
                return Reply(HTTPStatus.FORBIDDEN)
            async with self._monitors.turn(path):
                return await _metrics()
        if self._pages is None:
            return Reply(HTTPStatus.NOT_FOUND)
        await self._pages(scope, receive, send)
        return None

    async def _health(self, part: str) -> Reply:
        asked_at = time.monotonic()
        async with self._monitors.turn(part):
            # One reading serves all who were waiting when it began.
            if self._read_at <= asked_at:
                self._read_at, self._states = time.monotonic(), await _read_states()
        status = HTTPStatus.OK if self._states.get(part) == "ok" else HTTPStatus.SERVICE_UNAVAILABLE
        return Reply(status, json.dumps(self._states).encode(), "application/json")

    async def _pace_refusals(self, status: HTTPStatus) -> None:
        """A crowd that is refused at once asks again at once, which would fill the event loop."""
        try:
            async with self._refusals.turn(status):
                pass
        except Busy:
            await asyncio.sleep(_PAUSE_WHEN_FULL)


async def _read_states() -> dict[str, str]:
    pulses = await from_database(health.pulses)
    states = {"database": "ok" if pulses else "away"}
    return states | {name: pulse.state for name, pulse in (pulses or {}).items()}


async def _metrics() -> Reply:
    if page := await from_database(metrics_page):
        return Reply(HTTPStatus.OK, page, CONTENT_TYPE_PLAIN_0_0_4)
    return Reply(HTTPStatus.SERVICE_UNAVAILABLE)


async def _update(bot: Runtime, hook: webhook.Webhook, scope: Scope, receive: Receive) -> Reply:
    if not _carries(scope, b"x-telegram-bot-api-secret-token", webhook.secret()):
        return Reply(HTTPStatus.FORBIDDEN)
    try:
        update = json.loads(await Body(scope, receive, LARGEST_UPDATE).read())
    except (ValueError, RecursionError):
        return Reply(HTTPStatus.BAD_REQUEST)
    # Telegram posts an update again until it is told 2xx.
    is_stored = bot.is_connected and await hook.take(update)
    return Reply(HTTPStatus.OK if is_stored else HTTPStatus.SERVICE_UNAVAILABLE)


def _carries(scope: Scope, name: bytes, expected: str) -> bool:
    return hmac.compare_digest(header(scope, name), expected.encode())
