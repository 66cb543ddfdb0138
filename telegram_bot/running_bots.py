"""Which bot processes are alive. All of them send; the newest is on duty, and receives."""

import logging
import secrets
from collections import deque
from datetime import datetime, timedelta
from time import monotonic

from django.db.models import QuerySet
from django.utils import timezone

from games.models import Heartbeat

logger = logging.getLogger(__name__)

PREFIX = "bot:"
CHECK_IN_SECONDS = 1
PRESUMED_DEAD_AFTER = timedelta(seconds=5)
# By then the others have seen a newcomer, and the calls of their larger shares are a second old.
MAKING_ROOM_SECONDS = 2.5
# A bot that has left goes on counting for these check-ins, until its last calls are a second old.
SIZES_REMEMBERED = 3


def living_bots() -> QuerySet[Heartbeat]:
    now = timezone.now()
    return _listed().filter(
        at__range=(now - PRESUMED_DEAD_AFTER, now + Heartbeat.CLOCKS_AGREE_WITHIN)
    )


def _listed() -> QuerySet[Heartbeat]:
    return Heartbeat.objects.filter(name__startswith=PREFIX)


class Roster:
    """The newest wins, so a restarted bot never waits for its dead self to be given up on.

    No wall clock decides anything here: a name is one higher than the highest listed, and a bot
    is alive for as long as its beat keeps changing.
    """

    def __init__(self) -> None:
        self._name = ""
        # Each other bot's beat, and when it was first seen.
        self._beats: dict[str, tuple[datetime, float]] = {}
        self._sizes = deque([1], SIZES_REMEMBERED)
        self._listed_until = self._has_room_from = 0.0
        self._is_newest, self._is_in_step = False, True
        self.size = self.senders = 1

    @property
    def is_on_duty(self) -> bool:
        return self._is_newest and monotonic() < self._listed_until

    @property
    def may_send(self) -> bool:
        """The others are leaving this bot its share of the calls, and it keeps their time."""
        return self._is_in_step and self._has_room_from <= monotonic() < self._listed_until

    def check_in(self) -> None:
        until = monotonic() + PRESUMED_DEAD_AFTER.total_seconds()
        self._name = self._name or _next_name()
        is_newcomer = not _listed().filter(name=self._name).update(at=timezone.now())
        if is_newcomer:
            self._has_room_from = monotonic() + MAKING_ROOM_SECONDS
            Heartbeat.beat(self._name, timezone.now())
        beats = dict(_listed().exclude(name=self._name).values_list("name", "at"))
        self._compare_clocks(beats)
        self._strike_off_the_silent(beats)
        if is_newcomer and not beats:
            self._has_room_from = 0
        self.size = len(self._beats) + 1
        self._sizes.append(self.size)
        self.senders = max(self._sizes)
        self._is_newest = all(name < self._name for name in self._beats)
        self._listed_until = until

    def leave(self) -> None:
        _listed().filter(name=self._name).delete()

    def _compare_clocks(self, beats: dict[str, datetime]) -> None:
        """Deadlines are kept by the clock of the bot on duty, and sending a step sets one."""
        on_duty = max([self._name, *beats])
        if on_duty == self._name:
            self._is_in_step = True
        elif on_duty in self._beats and beats[on_duty] != self._beats[on_duty][0]:
            is_in_step = Heartbeat.is_recent(beats[on_duty], PRESUMED_DEAD_AFTER)
            if self._is_in_step and not is_in_step:
                logger.warning("Not sending until this clock agrees with that of the bot on duty")
            self._is_in_step = is_in_step

    def _strike_off_the_silent(self, beats: dict[str, datetime]) -> None:
        now, known, self._beats = monotonic(), self._beats, {}
        for name, at in beats.items():
            since = known[name][1] if name in known and known[name][0] == at else now
            is_silent = now - since >= PRESUMED_DEAD_AFTER.total_seconds()
            if not (is_silent and _listed().filter(name=name, at=at).delete()[0]):
                self._beats[name] = (at, since)


def _next_name() -> str:
    ranks = (int(name[len(PREFIX) : -4], 16) for name in _listed().values_list("name", flat=True))
    return f"{PREFIX}{max(ranks, default=0) + 1:012x}{secrets.token_hex(2)}"
