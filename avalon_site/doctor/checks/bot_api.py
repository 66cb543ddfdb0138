"""What Telegram says of the bot. Only getMe and getWebhookInfo, which a running bot never feels."""

import asyncio
import ipaddress
import time
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

import aiohttp
import msgspec
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.urls import reverse

from avalon_site.doctor.checks.clock import Reading
from avalon_site.doctor.findings import PATIENCE, Finding, failure, ok, unchecked, warning
from telegram_bot.client.transport import CONNECTION_ERRORS, explain, open_session, route_to
from telegram_bot.receiving import webhook

_TELEGRAM = "api.telegram.org"
_WEBHOOK_PORTS = (443, 80, 88, 8443)
_RECENT = 10 * 60
_OR_POLL = "Or unset TELEGRAM_WEBHOOK: polling needs no public address."


class _Reply(msgspec.Struct):
    ok: bool
    error_code: int = 0
    result: dict[str, Any] = {}


@dataclass(frozen=True)
class Answers:
    connection: Finding
    clock: Reading | None = None
    me: _Reply | None = None
    webhook: _Reply | None = None


def ask() -> Answers:
    if not settings.TELEGRAM_BOT_TOKEN:
        return Answers(unchecked("There is no token to call Telegram with."))
    try:
        return asyncio.run(_ask())
    except ImproperlyConfigured as error:
        return Answers(failure("The proxy's address cannot be used.", str(error)))


async def _ask() -> Answers:
    route, host = route_to(settings.TELEGRAM_API_URL), urlsplit(settings.TELEGRAM_API_URL).hostname
    asked_at = time.time()
    try:
        async with open_session(route) as session:
            (me, date), (hook, _date) = await asyncio.gather(
                _call(session, "getMe"), _call(session, "getWebhookInfo")
            )
    except CONNECTION_ERRORS as error:
        return Answers(failure(f"{host} cannot be reached {route}.", f"{explain(error, route)}."))
    except msgspec.DecodeError:
        fix = "Check TELEGRAM_API_URL. If your network blocks Telegram, set TELEGRAM_PROXY."
        return Answers(failure(f"What answers for {host}, {route}, is not the Bot API.", fix))
    sent = parsedate_tz(date)
    clock = Reading.of(mktime_tz(sent), asked_at=asked_at, precision=1) if sent else None
    return Answers(ok(f"{host} is reached {route}."), clock, me, hook)


async def _call(session: aiohttp.ClientSession, method: str) -> tuple[_Reply, str]:
    """With its Date header, which python-telegram-bot would not pass on."""
    url = f"{settings.TELEGRAM_API_URL}/bot{settings.TELEGRAM_BOT_TOKEN}/{method}"
    timeout = aiohttp.ClientTimeout(PATIENCE)
    async with session.post(url, timeout=timeout, allow_redirects=False) as response:
        reply = msgspec.json.decode(await response.read(), type=_Reply)
        return reply, response.headers.get("Date", "")


def check_token(answers: Answers) -> Finding:
    if not settings.TELEGRAM_BOT_TOKEN:
        fix = "Send /newbot to @BotFather, and put the token in .env."
        return failure("TELEGRAM_BOT_TOKEN is not set.", fix)
    if (me := answers.me) is None:
        return unchecked("Telegram was not reached.")
    if me.error_code in (HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND):
        return failure("Telegram rejects TELEGRAM_BOT_TOKEN.", "Copy it again from @BotFather.")
    if not me.ok:
        return _not_now(me)
    if not me.result.get("can_join_groups"):
        fix = "Send /setjoingroups to @BotFather, and choose Enable."
        return failure(f"@{me.result['username']} may not be added to groups.", fix)
    return ok(f"It is @{me.result['username']}'s.")


def check_privacy_mode(answers: Answers) -> Finding:
    if not (answers.me and answers.me.ok):
        return unchecked("It needs a token that works.")
    if answers.me.result.get("can_read_all_group_messages"):
        return warning(
            "Off, so the bot is sent every word in its groups, which it does not need.",
            "Send /setprivacy to @BotFather, choose Enable, and add the bot to its groups again.",
        )
    return ok("On. In a group with other bots, pick commands from the menu.")


def check_webhook(answers: Answers) -> Finding:
    # A Bot API server of one's own posts to any address.
    is_telegram = urlsplit(settings.TELEGRAM_API_URL).hostname == _TELEGRAM
    if settings.TELEGRAM_WEBHOOK and is_telegram and (fault := _check_webhook_address()):
        return fault
    if not (answers.me and answers.me.ok and answers.webhook):
        return unchecked("It needs a token that works.")
    if not answers.webhook.ok:
        return _not_now(answers.webhook)
    info = answers.webhook.result
    url, waiting = info.get("url", ""), info.get("pending_update_count", 0)
    if url and (not settings.TELEGRAM_WEBHOOK or url != webhook.address()):
        return warning(
            f"Telegram posts this bot's updates to another address, at {urlsplit(url).hostname}.",
            "Stop any other program that uses this token. This bot takes over when it starts.",
        )
    if not settings.TELEGRAM_WEBHOOK:
        return ok("None is set, and the bot polls.")
    if not url:
        fix = "Start the bot, which sets it. If it is running, its log has Telegram's reason."
        return warning("Telegram has not been given it.", fix)
    now = time.time() - (answers.clock.ahead if answers.clock else 0)
    if waiting and now - info.get("last_error_date", 0) < _RECENT:
        return failure(
            f"Telegram cannot deliver ({info.get('last_error_message')}). Waiting: {waiting}.",
            f"Have PUBLIC_URL pass {reverse('telegram_webhook')} to this site from the internet. "
            f"{_OR_POLL}",
        )
    return ok("Set, and no delivery is failing. Telegram tries it only when it has an update.")


def _check_webhook_address() -> Finding | None:
    address = urlsplit(settings.PUBLIC_URL)
    host = address.hostname or ""
    if address.port not in (None, *_WEBHOOK_PORTS):
        fix = f"Serve PUBLIC_URL on port 443, 80, 88 or 8443. {_OR_POLL}"
        return failure(f"Telegram does not post to port {address.port}.", fix)
    try:
        is_public = ipaddress.IPv4Address(host).is_global
    except ValueError:
        is_public = "." in host and not host.endswith((".local", ".localhost", ".internal", ".lan"))
    if not is_public:
        fix = f"Give PUBLIC_URL a name with a public IPv4 address. {_OR_POLL}"
        return failure(f"Telegram cannot post to {host}.", fix)
    return None


def _not_now(reply: _Reply) -> Finding:
    return failure(f"Telegram answers with error {reply.error_code}.", "Try again in a minute.")
