"""Answers to Telegram, load balancers and Prometheus. urls.py has the addresses."""

import hmac
import json
import time
from collections.abc import Awaitable, Callable
from functools import partial
from http import HTTPStatus

from django.conf import settings
from django.urls import reverse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from avalon_site.monitoring import health
from avalon_site.monitoring.metrics import metrics_page
from avalon_site.serving.gate.asgi import Receive, Reply, Scope, header
from avalon_site.serving.gate.bodies import LARGEST_FROM_A_STRANGER, Body
from avalon_site.serving.gate.database import from_database
from avalon_site.serving.gate.queues import FairQueue
from telegram_bot.receiving import webhook
from telegram_bot.runtime import Runtime

LARGEST_UPDATE = 2**20


async def take_update(bot: Runtime, hook: webhook.Webhook, scope: Scope, receive: Receive) -> Reply:
    if not _carries(scope, b"x-telegram-bot-api-secret-token", webhook.secret()):
        return Reply(HTTPStatus.FORBIDDEN)
    try:
        update = json.loads(await Body(scope, receive, LARGEST_UPDATE).read())
    except (ValueError, RecursionError):
        return Reply(HTTPStatus.BAD_REQUEST)
    # Telegram posts an update again until it is told 2xx.
    is_stored = bot.is_connected and await hook.take(update)
    return Reply(HTTPStatus.OK if is_stored else HTTPStatus.SERVICE_UNAVAILABLE)


class Monitors:
    """Health and metrics, one request at a time and within a `share` of the time."""

    def __init__(self, *, share: float) -> None:
        self._queue = FairQueue(at_once=1, of_a_kind=1, places=300, share=share)
        self._read_at, self._states = 0.0, dict[str, str]()
        parts = {reverse("health", args=[part]): part for part in health.PARTS}
        parts[reverse("health")] = "database"
        self._by_path: dict[str, Callable[[Scope], Awaitable[Reply]]] = {
            path: partial(self._health, part) for path, part in parts.items()
        }
        if settings.METRICS_TOKEN:
            self._by_path[reverse("metrics")] = self._metrics

    async def answer(self, path: str, scope: Scope, receive: Receive) -> Reply | None:
        """None if the path is not one of theirs."""
        if path not in self._by_path:
            return None
        await Body(scope, receive, LARGEST_FROM_A_STRANGER).read()
        return await self._by_path[path](scope)

    async def _health(self, part: str, _scope: Scope) -> Reply:
        asked_at = time.monotonic()
        async with self._queue.turn(part):
            # One reading serves all who were waiting when it began.
            if self._read_at <= asked_at:
                self._read_at, self._states = time.monotonic(), await _read_states()
        status = HTTPStatus.OK if self._states.get(part) == "ok" else HTTPStatus.SERVICE_UNAVAILABLE
        return Reply(status, json.dumps(self._states).encode(), "application/json")

    async def _metrics(self, scope: Scope) -> Reply:
        if not _carries(scope, b"authorization", f"Bearer {settings.METRICS_TOKEN}"):
            return Reply(HTTPStatus.FORBIDDEN)
        async with self._queue.turn("metrics"):
            page = await from_database(metrics_page)
        if page:
            return Reply(HTTPStatus.OK, page, CONTENT_TYPE_PLAIN_0_0_4)
        return Reply(HTTPStatus.SERVICE_UNAVAILABLE)


async def _read_states() -> dict[str, str]:
    pulses = await from_database(health.pulses)
    states = {"database": "ok" if pulses else "away"}
    return states | {name: pulse.state for name, pulse in (pulses or {}).items()}


def _carries(scope: Scope, name: bytes, expected: str) -> bool:
    return hmac.compare_digest(header(scope, name), expected.encode())
