"""Which bot processes are alive. All of them send; the newest is on duty, and receives."""

import secrets
import time
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.models import Heartbeat

PREFIX = "bot:"
PRESUMED_DEAD_AFTER = timedelta(seconds=5)


def living_bots() -> QuerySet[Heartbeat]:
    since = timezone.now() - PRESUMED_DEAD_AFTER
    return Heartbeat.objects.filter(name__startswith=PREFIX, at__gt=since)


class Roster:
    """The newest wins, so a restarted bot never waits for its dead self to be given up on."""

    def __init__(self) -> None:
        self._name = f"{PREFIX}{time.time_ns() // 10**6:012x}{secrets.token_hex(2)}"
        self._on_duty_until = 0.0
        self.size = 1

    @property
    def is_on_duty(self) -> bool:
        return time.monotonic() < self._on_duty_until

    def check_in(self) -> None:
        until = time.monotonic() + PRESUMED_DEAD_AFTER.total_seconds()
        Heartbeat.beat(self._name, timezone.now())
        names = {self._name, *living_bots().values_list("name", flat=True)}
        self.size = len(names)
        self._on_duty_until = until if self._name == max(names) else 0

    def leave(self) -> None:
        Heartbeat.objects.filter(name=self._name).delete()
