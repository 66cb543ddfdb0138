"""Delivering updates to a webhook: in order within each queue, and until it says 2xx."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from urllib.parse import parse_qsl

import aiohttp
import msgspec

from telegram_standin.protocol.errors import Json
from telegram_standin.protocol.params import Params
from telegram_standin.updates import Pending, UpdateQueue


@dataclass
class Webhook:
    url: str
    secret: str
    max_connections: int
    updates: UpdateQueue
    make_call: Callable[[str, Params], Awaitable[object]]
    last_error: Json = field(default_factory=dict)
    _busy: set[int] = field(default_factory=set)

    async def deliver_forever(self) -> None:
        headers = {"X-Telegram-Bot-Api-Secret-Token": self.secret} if self.secret else {}
        connections = aiohttp.TCPConnector(limit=self.max_connections)
        async with (
            aiohttp.ClientSession(headers=headers, connector=connections) as session,
            asyncio.TaskGroup() as deliveries,
        ):
            while True:
                with self.updates.lock:
                    for update in self.updates.waiting():
                        if len(self._busy) >= 4 * self.max_connections:
                            break
                        if update.queue not in self._busy:
                            self._busy.add(update.queue)
                            deliveries.create_task(self._deliver(session, update))
                    changed = self.updates.listen()
                await changed.wait()

    async def _deliver(self, session: aiohttp.ClientSession, update: Pending) -> None:
        pause = 0.1
        while update.expires > time.time() and not await self._post(session, update):
            await asyncio.sleep(pause)
            pause = min(2 * pause, 5)
        with self.updates.lock:
            if update in self.updates.pending:
                self.updates.pending.remove(update)
            self._busy.remove(update.queue)
            self.updates.wake()

    async def _post(self, session: aiohttp.ClientSession, update: Pending) -> bool:
        try:
            async with session.post(
                self.url, json=update.body, allow_redirects=False, timeout=aiohttp.ClientTimeout(60)
            ) as response:
                reply = await response.read()
        except (aiohttp.ClientError, TimeoutError) as error:
            return self._failed(f"Connection failed: {type(error).__name__}")
        if not 200 <= response.status < 300:
            return self._failed(
                f"Wrong response from the webhook: {response.status} {response.reason}"
            )
        call = _read_call(response.content_type, reply)
        if method := call.pop("method", None):
            await self.make_call(str(method), call)
        return True

    def _failed(self, reason: str) -> bool:
        self.last_error = {"last_error_date": int(time.time()), "last_error_message": reason}
        return False


def _read_call(content_type: str, reply: bytes) -> Params:
    try:
        if content_type == "application/json":
            return Params(msgspec.json.decode(reply, type=Json))
        return Params(parse_qsl(reply.decode()))
    except (msgspec.DecodeError, UnicodeDecodeError):
        return Params()
