"""How the site is doing, from the database. No figure moves with a secret move."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Count, Min
from django.utils import timezone

from games.jobs.child import untaken_for
from games.models import Game, Heartbeat
from telegram_bot.metrics import PUBLIC_DELIVERIES
from telegram_bot.models import Delivery
from telegram_bot.running_bots import living_bots

QUIET_AFTER = timedelta(seconds=30)
_HEARTBEATS = {"bot": Heartbeat.LISTENING, "celery": Heartbeat.CELERY}
PARTS = tuple(_HEARTBEATS)


@dataclass(frozen=True)
class Pulse:
    is_expected: bool
    last: datetime | None

    @property
    def state(self) -> str:
        if Heartbeat.is_recent(self.last, QUIET_AFTER):
            return "ok"
        return "quiet" if self.is_expected else "off"


@dataclass(frozen=True)
class Load:
    bot_processes: int
    backlog: int
    backlog_seconds: float
    overdue_seconds: float
    untaken_job_seconds: float


def pulses() -> dict[str, Pulse]:
    expected = {"bot": settings.TELEGRAM_BOT_TOKEN, "celery": settings.REDIS_URL}
    return {
        part: Pulse(bool(expected[part]), Heartbeat.last(name))
        for part, name in _HEARTBEATS.items()
    }


def load() -> Load:
    now = timezone.now()
    due = Delivery.objects.filter(PUBLIC_DELIVERIES, due_at__lte=now)
    waiting = due.aggregate(count=Count("pk"), since=Min("due_at"))
    untold = Game.objects.filter(changed_at__isnull=False)
    unplanned = untold.aggregate(count=Count("pk"), since=Min("changed_at"))
    overdue = Game.objects.filter(deadline__lte=now).aggregate(since=Min("deadline"))
    oldest = min(waiting["since"] or now, unplanned["since"] or now, now)
    return Load(
        bot_processes=living_bots().count(),
        backlog=waiting["count"] + unplanned["count"],
        backlog_seconds=(now - oldest).total_seconds(),
        overdue_seconds=(now - (overdue["since"] or now)).total_seconds(),
        untaken_job_seconds=untaken_for().total_seconds(),
    )
