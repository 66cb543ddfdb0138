"""Queuing what is to be said. A delivery is drawn by its kind, just before it is sent."""

import re
import secrets
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from itertools import count
from time import time_ns
from typing import Any

import msgspec
from django.db.models import Max
from django.utils import timezone
from telegram import Bot, LinkPreviewOptions
from telegram.error import BadRequest

from telegram_bot.client.errors import Trouble
from telegram_bot.models import Delivery, Priority, Traffic
from telegram_bot.screens.markup import Screen

# Edits wait this long for things to settle, so that several changes cost one call.
QUIET = timedelta(seconds=3)
REPLY_LIFETIME = timedelta(minutes=10)
_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)
_tickets = count(time_ns())


@dataclass
class Call:
    request: Callable[[Bot], Awaitable[Any]]
    # These two run in the transaction that records the outcome. `failed` is told of lasting
    # trouble only, and returns True to have the delivery tried again all the same.
    done: Callable[[Any], object] = lambda result: None
    failed: Callable[[Trouble], bool | None] = lambda trouble: None
    # That it was sent at all is a secret, so its failure must not change what the group gets.
    discreet: bool = False


Drawing = Callable[[Delivery], Call | None]
KINDS: dict[str, Drawing] = {}
PLANNERS: list[Callable[[], None]] = []


def message_kind(name: str) -> Callable[[Drawing], Drawing]:
    """Registers how a kind is drawn. It returns None for a delivery that is out of date."""
    return lambda draw: KINDS.setdefault(name, draw)


def planner(plan: Callable[[], None]) -> Callable[[], None]:
    """Registers a function that looks for things to queue, about once a second."""
    PLANNERS.append(plan)
    return plan


def resume_tickets() -> None:
    """Tickets keep a chat's order, so they must go on rising even if the clock has not."""
    global _tickets
    highest = Delivery.objects.aggregate(ticket=Max("ticket", default=0))["ticket"]
    _tickets = count(max(next(_tickets), highest + 1))


def delivery(
    kind: str,
    chat_id: int,
    priority: Priority,
    *,
    traffic: Traffic | None = None,
    key: object = None,
    due_at: datetime | None = None,
    lifetime: timedelta | None = None,
    **payload: Any,
) -> Delivery:
    due_at = due_at or timezone.now()
    return Delivery(
        kind=kind,
        chat_id=chat_id,
        key=f"{kind}:{secrets.token_hex(8) if key is None else key}",
        priority=priority,
        traffic=_usual_traffic(kind, chat_id, priority) if traffic is None else traffic,
        payload=payload,
        ticket=next(_tickets),
        due_at=due_at,
        expires_at=due_at + lifetime if lifetime else None,
    )


def _usual_traffic(kind: str, chat_id: int, priority: Priority) -> Traffic:
    if priority is Priority.UNASKED:
        return Traffic.PROMPTS
    if priority is Priority.SPARE:
        # A private chat has no message to keep tidy but that of a game played in it.
        return Traffic.UPKEEP if chat_id < 0 or kind == "reminder" else Traffic.SOLO
    if chat_id > 0:
        return Traffic.PRIVATE
    return Traffic.GAMES if priority is Priority.STEP else Traffic.REPLIES


def queue(deliveries: Iterable[Delivery]) -> None:
    Delivery.objects.bulk_create(
        {(each.chat_id, each.key): each for each in deliveries}.values(),
        update_conflicts=True,
        unique_fields=["chat_id", "key"],
        update_fields=["payload", "priority", "traffic", "ticket", "due_at", "expires_at"],
    )


def say(
    chat_id: int,
    screen: Screen,
    *,
    topic: int = 0,
    replacing: int | None = None,
    lifetime: timedelta | None = REPLY_LIFETIME,
) -> None:
    """Queue a finished message, or an edit of one. It is stored, so it must hold no secret."""
    payload = {"screen": msgspec.to_builtins(screen), "topic": topic, "replacing": replacing}
    queue([delivery("say", chat_id, Priority.REPLY, key=replacing, lifetime=lifetime, **payload)])


def sending(
    chat_id: int, screen: Screen, *, topic: int = 0, secret: bool = False, silent: bool = False
) -> Callable[[Bot], Awaitable[Any]]:
    def send(bot: Bot, shown: Screen) -> Awaitable[Any]:
        return bot.send_message(
            chat_id,
            shown.text,
            parse_mode="HTML",
            reply_markup=shown.keyboard(),
            message_thread_id=topic or None,
            protect_content=secret or None,
            disable_notification=silent or None,
            link_preview_options=_NO_PREVIEW,
        )

    return partial(_whatever_its_links, send, screen)


def editing(chat_id: int, message_id: int, screen: Screen) -> Callable[[Bot], Awaitable[Any]]:
    def edit(bot: Bot, shown: Screen) -> Awaitable[Any]:
        return bot.edit_message_text(
            shown.text,
            chat_id,
            message_id,
            parse_mode="HTML",
            reply_markup=shown.keyboard(),
            link_preview_options=_NO_PREVIEW,
        )

    return partial(_whatever_its_links, edit, screen)


async def _whatever_its_links(
    show: Callable[[Bot, Screen], Awaitable[Any]], screen: Screen, bot: Bot
) -> Any:
    """Telegram's servers refuse some addresses by rules that they do not publish."""
    try:
        return await show(bot, screen)
    except BadRequest as error:
        if not re.search("button.url", error.message, re.IGNORECASE):
            raise
    return await show(bot, screen.without_link_buttons())
