"""python-telegram-bot over aiohttp, which keeps up with many more calls in flight than httpx."""

import ipaddress
import json
import ssl
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any
from urllib.parse import urlencode, urlsplit
from urllib.request import (  # type: ignore[attr-defined]
    getproxies_environment,
    proxy_bypass_environment,
)

import aiohttp
import aiohttp_socks
import certifi
from django.conf import settings
from telegram import Bot
from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData

from telegram_bot.client.proxies import Proxy, read_proxy

# Telegram may hold a call for 8 seconds; giving up sooner would send the message twice.
READ_TIMEOUT = 20.0
_MOST_CONNECTIONS = 500
# What a session from `open_session` raises when a call gets no answer.
CONNECTION_ERRORS = (
    OSError,
    aiohttp.ClientError,
    aiohttp_socks.ProxyError,
    aiohttp_socks.ProxyConnectionError,
    aiohttp_socks.ProxyTimeoutError,
)


@dataclass(frozen=True)
class Route:
    """The way to an address. As text it says which way and why, and holds no password."""

    proxy: Proxy | None
    why_direct: str = ""

    def __str__(self) -> str:
        return f"through {self.proxy}" if self.proxy else f"directly ({self.why_direct})"


def route_to(url: str) -> Route:
    """Raises ImproperlyConfigured if the variable that applies holds no usable proxy."""
    if settings.TELEGRAM_PROXY:
        return Route(settings.TELEGRAM_PROXY)
    parts, variables = urlsplit(url), getproxies_environment()
    if _is_loopback(parts.hostname or ""):
        return Route(None, "it is on this machine")
    for kind in (parts.scheme, "all"):
        if address := variables.get(kind, "").strip():
            if proxy_bypass_environment(parts.netloc, variables):
                return Route(None, "NO_PROXY names it")
            address = address if "://" in address else f"http://{address}"
            return Route(read_proxy(f"{kind.upper()}_PROXY", address))
    return Route(None, "no proxy is set")


def trusted_roots() -> ssl.SSLContext:
    # Some systems have no roots, and some networks need one that only the system has.
    trust = ssl.create_default_context()
    trust.load_verify_locations(certifi.where())
    return trust


def open_session(route: Route) -> aiohttp.ClientSession:
    trust = trusted_roots()
    if (proxy := route.proxy) is None:
        connector = aiohttp.TCPConnector(ssl=trust, limit=_MOST_CONNECTIONS)
    else:
        connector = aiohttp_socks.ProxyConnector(
            proxy.host,
            proxy.port,
            aiohttp_socks.ProxyType["SOCKS5" if proxy.scheme == "socks5" else "HTTP"],
            proxy.username,
            proxy.password,
            # Where Telegram is blocked, so is its name.
            rdns=True,
            proxy_ssl=trust if proxy.scheme == "https" else None,
            ssl=trust,
            limit=_MOST_CONNECTIONS,
        )
    return aiohttp.ClientSession(connector=connector)


def explain(error: Exception, route: Route) -> str:
    """The cause and the fix. The error's own text may quote the URL, and so the token."""
    if isinstance(error.__cause__, ssl.SSLCertVerificationError):
        return (
            f"The certificate met {route} is not trusted. Check this machine's clock; "
            "if your network inspects HTTPS, name its root certificate in SSL_CERT_FILE"
        )
    if (proxy := route.proxy) is None:
        cause = "No answer in time"
        if isinstance(error, aiohttp.ClientConnectorDNSError):
            cause = "The name was not found"
        elif not isinstance(error, TimeoutError):
            cause = f"The connection failed with {type(error).__name__}"
        return f"{cause}. Check the network; where Telegram is blocked, set TELEGRAM_PROXY"
    if isinstance(error, aiohttp_socks.ProxyConnectionError):
        return f"The proxy {proxy} takes no connection. Start it, or correct its address"
    if isinstance(error, aiohttp_socks.ProxyError) and (
        error.error_code == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED
        or "authentication" in str(error).lower()
    ):
        return f"The proxy {proxy} refuses the log-in. Correct its user name and password"
    return (
        f"No answer {route}: {type(error).__name__}. "
        f"Check that the proxy speaks {proxy.scheme}, and can itself reach Telegram"
    )


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


class AiohttpRequest(BaseRequest):
    def __init__(self, route: Route) -> None:
        self._route = route
        self._session: aiohttp.ClientSession | None = None

    @property
    def read_timeout(self) -> float:
        return READ_TIMEOUT

    async def initialize(self) -> None:
        if self._session is None:
            self._session = open_session(self._route)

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
        form = _form(request_data) if request_data else None
        seconds = read_timeout if isinstance(read_timeout, int | float) else self.read_timeout
        timeout = aiohttp.ClientTimeout(total=seconds)
        try:
            async with self._session.request(method, url, data=form, timeout=timeout) as response:
                return response.status, await response.read()
        except CONNECTION_ERRORS as error:
            kind = TimedOut if isinstance(error, TimeoutError) else NetworkError
            raise kind(explain(error, self._route)) from None


def _form(request_data: RequestData) -> aiohttp.FormData:
    form = aiohttp.FormData(request_data.json_parameters)
    for name, (filename, content, mime_type) in request_data.multipart_data.items():
        form.add_field(name, content, filename=filename, content_type=mime_type)
    return form


async def get_raw_updates(
    bot: Bot, *, wait: int, offset: int | None, allowed_updates: list[str]
) -> list[Any]:
    """Unparsed, so that one update that cannot be parsed does not hold up the rest.

    The parameters go in the address, which `Bot.do_api_request` cannot do: aiohttp sends a request
    with no body at once, where one with a body can wait behind the answers to the last batch.
    """
    query = {"timeout": wait, "allowed_updates": json.dumps(allowed_updates)}
    if offset is not None:
        query["offset"] = offset
    url = f"{bot.base_url}/getUpdates?{urlencode(query)}"
    updates = await bot.request.post(url, read_timeout=wait + 5)
    return updates if isinstance(updates, list) else []


def make_bot() -> Bot:
    request = AiohttpRequest(route_to(settings.TELEGRAM_API_URL))
    return Bot(
        settings.TELEGRAM_BOT_TOKEN,
        base_url=f"{settings.TELEGRAM_API_URL}/bot",
        request=request,
        get_updates_request=request,
    )
