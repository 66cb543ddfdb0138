"""The addresses that machines call, answered ahead of Django's host check and HTTPS redirect."""

import asyncio
import hmac
import json
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any, TypeVar

from django.conf import settings
from django.db import DatabaseError, connection
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from avalon_site.monitoring import health
from avalon_site.monitoring.metrics import metrics_page
from telegram_bot import webhook
from telegram_bot.runtime import Runtime

T = TypeVar("T")
Scope = dict[str, Any]
Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]
Application = Callable[[Scope, Receive, Send], Awaitable[None]]

LARGEST_UPDATE = 2**20
_HEALTH_PATHS = {"/healthz": "database"} | {f"/healthz/{part}": part for part in health.PARTS}


@dataclass
class Reply:
    status: HTTPStatus
    body: bytes = b""
    content_type: str = "text/plain"

    async def send_with(self, send: Send) -> None:
        headers = [(b"content-type", self.content_type.encode()), (b"cache-control", b"no-store")]
        await send({"type": "http.response.start", "status": int(self.status), "headers": headers})
        await send({"type": "http.response.body", "body": self.body or self.status.phrase.encode()})


@dataclass
class Front:
    pages: Application | None
    bot: Runtime | None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope["path"].rstrip("/")
        if path in _HEALTH_PATHS:
            reply = await _health(_HEALTH_PATHS[path])
        elif path == "/metrics" and settings.METRICS_TOKEN:
            reply = await _metrics(scope)
        elif path == webhook.PATH and self.bot and self.bot.webhook:
            reply = await _update(self.bot, self.bot.webhook, scope, receive)
        elif self.pages:
            return await self.pages(scope, receive, send)
        else:
            reply = Reply(HTTPStatus.NOT_FOUND)
        await reply.send_with(send)


async def _health(part: str) -> Reply:
    pulses = await _from_database(health.pulses)
    states = {"database": "ok" if pulses else "away"}
    states |= {name: pulse.state for name, pulse in (pulses or {}).items()}
    status = HTTPStatus.OK if states.get(part) == "ok" else HTTPStatus.SERVICE_UNAVAILABLE
    return Reply(status, json.dumps(states).encode(), "application/json")


async def _metrics(scope: Scope) -> Reply:
    if not _carries(scope, b"authorization", f"Bearer {settings.METRICS_TOKEN}"):
        return Reply(HTTPStatus.FORBIDDEN)
    if page := await _from_database(metrics_page):
        return Reply(HTTPStatus.OK, page, CONTENT_TYPE_PLAIN_0_0_4)
    return Reply(HTTPStatus.SERVICE_UNAVAILABLE)


async def _update(bot: Runtime, hook: webhook.Webhook, scope: Scope, receive: Receive) -> Reply:
    if not _carries(scope, b"x-telegram-bot-api-secret-token", webhook.secret()):
        return Reply(HTTPStatus.FORBIDDEN)
    body, is_more = b"", True
    while is_more:
        part = await receive()
        body, is_more = body + part.get("body", b""), part.get("more_body", False)
        if len(body) > LARGEST_UPDATE:
            return Reply(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
    try:
        update = json.loads(body)
    except (ValueError, RecursionError):
        return Reply(HTTPStatus.BAD_REQUEST)
    # Telegram posts an update again until it is told 2xx.
    is_stored = bot.is_connected and await hook.take(update)
    return Reply(HTTPStatus.OK if is_stored else HTTPStatus.SERVICE_UNAVAILABLE)


def _carries(scope: Scope, header: bytes, expected: str) -> bool:
    return hmac.compare_digest(dict(scope["headers"]).get(header, b""), expected.encode())


async def _from_database(read: Callable[[], T]) -> T | None:
    def attempt() -> T | None:
        try:
            return read()
        except DatabaseError:
            return None
        finally:
            connection.close()

    return await asyncio.to_thread(attempt)
