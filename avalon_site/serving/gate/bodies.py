"""Reading a request's body up to a limit. Django alone would spool any size to disk."""

import asyncio

from avalon_site.serving.gate.asgi import STALL_SECONDS, Gone, Message, Receive, Scope, header

# The log-in forms are all that a stranger can send. They take under 1 KB.
LARGEST_FROM_A_STRANGER = 2**16
LARGEST_FORM = 2**20


class TooLarge(Exception):
    pass


class Stalled(Exception):
    pass


class Body:
    def __init__(self, scope: Scope, receive: Receive, limit: int) -> None:
        if int(header(scope, b"content-length") or 0) > limit:
            raise TooLarge
        self._receive, self._limit, self._size = receive, limit, 0
        self.is_whole = False

    async def next_part(self) -> Message:
        try:
            async with asyncio.timeout(STALL_SECONDS):
                part = await self._receive()
        except TimeoutError:
            raise Stalled from None
        if part["type"] == "http.disconnect":
            raise Gone
        self._size += len(part.get("body", b""))
        if self._size > self._limit:
            raise TooLarge
        self.is_whole = not part.get("more_body")
        return part

    async def read(self) -> bytes:
        parts = []
        while not self.is_whole:
            parts.append((await self.next_part()).get("body", b""))
        return b"".join(parts)
