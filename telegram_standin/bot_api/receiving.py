"""The methods by which a bot gets its updates."""

import asyncio
import ipaddress
import re
from collections.abc import Awaitable, Callable
from urllib.parse import urlsplit

from telegram_standin.bot_api.webhook import Webhook
from telegram_standin.guard import LOOPBACK_HOSTS
from telegram_standin.protocol.errors import Json, bad_request, conflict
from telegram_standin.protocol.params import Params
from telegram_standin.updates import UpdateQueue


class Receiving:
    def __init__(
        self, updates: UpdateQueue, make_call: Callable[[str, Params], Awaitable[object]]
    ) -> None:
        self._updates = updates
        self._make_call = make_call
        self._webhook: Webhook | None = None
        self._delivery: asyncio.Task[None] | None = None

    async def get_updates(self, params: Params) -> list[Json]:
        if self._webhook:
            raise conflict(
                "can't use getUpdates method while webhook is active; "
                "use deleteWebhook to delete the webhook first"
            )
        self._read_allowed_updates(params)
        limit = min(max(params.number("limit", 100), 1), 100)
        return await self._updates.poll(
            params.number("offset"), limit, min(params.number("timeout"), 50)
        )

    async def set_webhook(self, params: Params) -> bool:
        url, secret = params.text("url"), params.text("secret_token")
        if url and (fault := _fault_in_webhook(url)):
            raise bad_request(f"bad webhook: {fault}")
        if not re.fullmatch(r"[A-Za-z0-9_-]{0,256}", secret):
            raise bad_request("secret token contains unallowed characters")
        connections = min(max(params.number("max_connections", 40), 1), 100)
        self._read_allowed_updates(params)
        await self.delete_webhook(params)
        if url:
            self._updates.stop_listening()
            self._webhook = Webhook(url, secret, connections, self._updates, self._make_call)
            self._delivery = asyncio.create_task(self._webhook.deliver_forever())
        return True

    async def delete_webhook(self, params: Params) -> bool:
        if self._delivery:
            self._delivery.cancel()
        self._webhook = self._delivery = None
        if params.flag("drop_pending_updates"):
            with self._updates.lock:
                self._updates.pending.clear()
        return True

    async def get_webhook_info(self, params: Params) -> Json:
        info = {
            "url": "",
            "has_custom_certificate": False,
            "pending_update_count": self._updates.count(),
        }
        if self._updates.allowed:
            info["allowed_updates"] = self._updates.allowed
        if hook := self._webhook:
            info |= {"url": hook.url, "max_connections": hook.max_connections, **hook.last_error}
        return info

    def _read_allowed_updates(self, params: Params) -> None:
        if (allowed := params.parsed("allowed_updates", list[str])) is not None:
            self._updates.allowed = allowed


def _fault_in_webhook(url: str) -> str | None:
    """Any port will do on loopback, as with a Bot API server of one's own."""
    try:
        parts = urlsplit(url)
        host, port = parts.hostname or "", parts.port
    except ValueError:
        return "Invalid webhook URL specified"
    if parts.scheme in {"http", "https"} and host in LOOPBACK_HOSTS and "@" not in parts.netloc:
        return None
    if parts.scheme != "https":
        return "An HTTPS URL must be provided for webhook"
    if port not in {None, 80, 88, 443, 8443}:
        return "Webhook can be set up only on ports 80, 88, 443 or 8443"
    if ":" in host:
        return "IPv6-only addresses are not allowed"
    if _is_reserved_address(host):
        return f"IP address {host} is reserved"
    return "the stand-in delivers only to loopback addresses"


def _is_reserved_address(host: str) -> bool:
    try:
        return not ipaddress.IPv4Address(host).is_global
    except ValueError:
        return False
