"""When the server's clock is set back, every stored time that is waited for goes back with it.

A jump forwards needs nothing here: it looks like downtime, which the deadline sweep gives back.
"""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from games.access.adminships import confirming
from games.models import Heartbeat
from games.services.sweeps import deadlines
from telegram_bot.models import BotProcess, ChatState, Delivery, ToldSoFar
from telegram_bot.outbox import queuing
from telegram_bot.outbox.sending.budget import MINUTE

logger = logging.getLogger(__name__)

MARK_EVERY = timedelta(seconds=2)


class ClockWatch:
    """Looks ahead of every job, so that no time is stored by the new clock among the old ones."""

    def __init__(self) -> None:
        self._seen: datetime | None = None

    def look(self) -> None:
        now = timezone.now()
        if self._seen is None:
            queuing.resume_tickets()
        if self._seen is None or _is_ahead(self._seen, now):
            _follow_step_back()
        self._seen = now


def keep_in_step() -> None:
    """For the bot on duty, whose clock is the site's. It may have taken over from a faster one."""
    now, latest = timezone.now(), _latest(_marks())
    if latest is None or now - latest > MARK_EVERY:
        Heartbeat.beat(Heartbeat.CLOCK, now)
    elif _is_ahead(latest, now):
        _follow_step_back()


def _marks() -> QuerySet[Heartbeat]:
    """The beats of the bot on duty. The later of them is how far the site's time has come."""
    return Heartbeat.objects.filter(name__in=[Heartbeat.CLOCK, Heartbeat.LISTENING]).order_by("pk")


def _latest(marks: QuerySet[Heartbeat]) -> datetime | None:
    return max((mark.at for mark in marks), default=None)


def _is_ahead(moment: datetime, now: datetime) -> bool:
    return moment - now > Heartbeat.CLOCKS_AGREE_WITHIN


@transaction.atomic
def _follow_step_back() -> None:
    # The marks go back too, so of several processes that notice, only the first finds work.
    latest, now = _latest(_marks().select_for_update()), timezone.now()
    if latest is None or not _is_ahead(latest, now):
        return
    by = latest - now
    logger.warning("The clock has gone back %d s; so do all deadlines", by.total_seconds())
    Heartbeat.objects.update(at=F("at") - by)
    BotProcess.objects.update(checked_in_at=F("checked_in_at") - by)
    _set_chats_back(latest, by)
    deadlines.set_back(now, by)
    confirming.set_back(by)
    ToldSoFar.objects.exclude(reminders_for=None).update(reminders_for=F("reminders_for") - by)
    # Their expiry stays: one queued a moment after the change would be dropped unsent.
    Delivery.objects.update(due_at=F("due_at") - by)


def _set_chats_back(latest: datetime, by: timedelta) -> None:
    seconds = by.total_seconds()
    ChatState.objects.update(
        held_until=F("held_until") - by,
        blocked_until=F("blocked_until") - seconds,
    )
    # A chat's calls span a minute at most, so these count no longer.
    long_ago = latest.timestamp() - 2 * MINUTE
    ChatState.objects.filter(recent_calls__0__lt=long_ago).update(recent_calls=[])
    recent = ChatState.objects.filter(recent_calls__0__gte=long_ago).values_list(
        "pk", "recent_calls"
    )
    ChatState.objects.bulk_create(
        [ChatState(pk, recent_calls=[call - seconds for call in calls]) for pk, calls in recent],
        update_conflicts=True,
        unique_fields=["chat_id"],
        update_fields=["recent_calls"],
    )
