"""Visiting PUBLIC_URL as a browser would, though from this machine."""

import asyncio
import secrets
import socket
from http import HTTPStatus
from urllib.parse import urljoin, urlsplit

import aiohttp
from django.conf import settings

from avalon_site.doctor.findings import PATIENCE, Finding, failure, ok, unchecked, warning
from avalon_site.doctor.proof import proof_for
from telegram_bot.client.transport import CONNECTION_ERRORS, Route, open_session
from telegram_bot.screens.links import is_linkable

_NO_SITE_BEHIND = (502, 503, 504)


def check() -> Finding:
    if not settings.PUBLIC_URL:
        return unchecked("Not set, so players get no links to replays or standings.")
    if fault := asyncio.run(_visit()):
        return fault
    if not is_linkable(settings.PUBLIC_URL):
        return warning(
            "It reaches this site, but Telegram will not link to it, so players get text to copy.",
            "Use a host name with a dot in it, or an IPv4 address.",
        )
    return ok(f"{settings.PUBLIC_URL} reaches this site from here. Try it from a phone too.")


async def _visit() -> Finding | None:
    challenge, host = secrets.token_hex(16), urlsplit(settings.PUBLIC_URL).hostname
    url = f"{settings.PUBLIC_URL}/doctor/?challenge={challenge}"
    expected, timeout = proof_for(challenge).encode(), aiohttp.ClientTimeout(PATIENCE)
    try:
        async with (
            open_session(Route(None)) as session,
            session.get(url, timeout=timeout, allow_redirects=False) as response,
        ):
            if response.status != HTTPStatus.OK:
                return _wrong_status(response)
            is_ours = await _start_of(response, len(expected)) == expected
    except aiohttp.ClientConnectorCertificateError as error:
        reason = str(getattr(error.certificate_error, "verify_message", "")).rstrip(".")
        fix = f"Have the proxy serve a current certificate for {host}, with its whole chain."
        return failure(f"Its certificate is not trusted: {reason}.", fix)
    except aiohttp.ClientSSLError:
        fix = "Put a proxy with a certificate in front of the site, or write http:// in PUBLIC_URL."
        return failure("What answers there does not speak HTTPS.", fix)
    except (aiohttp.ClientConnectorDNSError, aiohttp.InvalidURL, UnicodeError):
        return failure(f"The name {host} is not found.", "Correct it, or add its DNS record.")
    except CONNECTION_ERRORS:
        return _unreached("Nothing answers there.", "Check its DNS record and the firewall.")
    if is_ours:
        return None
    return failure(
        "Another site answers there, or a copy of this one with another secret key.",
        f"Have it passed on to port {settings.PORT}. Run the doctor with the site's own settings.",
    )


async def _start_of(response: aiohttp.ClientResponse, length: int) -> bytes:
    try:
        return await response.content.readexactly(length)
    except asyncio.IncompleteReadError as short:
        return short.partial


def _wrong_status(response: aiohttp.ClientResponse) -> Finding:
    status, pass_on = response.status, f"Have the proxy pass every path to port {settings.PORT}."
    if location := response.headers.get("Location"):
        target = urlsplit(urljoin(str(response.url), location))
        if target.geturl() == str(response.url):
            return failure(
                "It redirects to itself for ever.",
                "Have every proxy on the way send X-Forwarded-Proto: https, and let none of them "
                "redirect a request that came by HTTPS.",
            )
        site = f"{target.scheme}://{target.netloc.rpartition('@')[2]}"
        fix = pass_on if site == settings.PUBLIC_URL else "Set PUBLIC_URL to where it leads."
        return failure(f"It redirects to {site}{target.path[:40]}.", fix)
    if status in _NO_SITE_BEHIND:
        return _unreached(f"A proxy answers {status}: it cannot reach the site.", pass_on)
    if status == HTTPStatus.BAD_REQUEST:
        fix = "Restart the site if PUBLIC_URL is new, and have the proxy pass the Host header on."
        return failure("It answers 400, as this site does to a name that it does not know.", fix)
    return failure(f"It answers {status}, which is not this site's answer.", pass_on)


def _unreached(text: str, fix: str) -> Finding:
    try:
        socket.create_connection((settings.HOST, settings.PORT), timeout=2).close()
    except OSError:
        text += f" The site is not running here, on port {settings.PORT}."
        return warning(text, "Start it, and run the doctor again.")
    return failure(text, f"{fix} Some networks cannot reach their own address: try a phone.")
