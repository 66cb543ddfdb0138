"""python-telegram-bot over aiohttp, which keeps up with many more calls in flight than httpx."""

from typing import Any

import aiohttp
from django.conf import settings
from telegram import Bot
from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData

# Telegram may hold a call for 8 seconds; giving up sooner would send the message twice.
READ_TIMEOUT = 20.0


class AiohttpRequest(BaseRequest):
    _session: aiohttp.ClientSession | None = None

    @property
    def read_timeout(self) -> float:
        return READ_TIMEOUT

    async def initialize(self) -> None:
        if self._session is None:
            self._session = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=500))

    async def shutdown(self) -> None:
        if self._session is not None:
            await self._session.close()
            self._session = None

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: Any = None,
        write_timeout: Any = None,
        connect_timeout: Any = None,
        pool_timeout: Any = None,
    ) -> tuple[int, bytes]:
        assert self._session is not None
        form = aiohttp.FormData(request_data.json_parameters if request_data else {})
        for name, part in (request_data.multipart_data if request_data else {}).items():
            filename, content, mime_type = part
            form.add_field(name, content, filename=filename, content_type=mime_type)
        seconds = read_timeout if isinstance(read_timeout, int | float) else self.read_timeout
        timeout = aiohttp.ClientTimeout(total=seconds)
        try:
            async with self._session.request(method, url, data=form, timeout=timeout) as response:
                return response.status, await response.read()
        except TimeoutError:
            raise TimedOut from None
        except aiohttp.ClientError as error:
            # The error's own text may quote the URL, and so the token.
            raise NetworkError(type(error).__name__) from None


class AvalonBot(Bot):
    async def get_raw_updates(self, *, wait: int, **parameters: object) -> list[Any]:
        """Unparsed, so that one update that cannot be parsed does not hold up the rest."""
        data = {"timeout": wait, **parameters}
        updates = await self._post("getUpdates", data, read_timeout=wait + 5)
        return updates if isinstance(updates, list) else []


def make_bot() -> AvalonBot:
    request = AiohttpRequest()
    return AvalonBot(
        settings.TELEGRAM_BOT_TOKEN,
        base_url=f"{settings.TELEGRAM_API_URL}/bot",
        request=request,
        get_updates_request=request,
    )
