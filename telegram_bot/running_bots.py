"""Which bot processes are alive. All of them send; the newest is on duty, and receives."""

import logging
import secrets
from collections import deque
from datetime import datetime, timedelta
from time import monotonic
from typing import NamedTuple

from django.db.models import Max, QuerySet
from django.utils import timezone

from games.models import Heartbeat
from telegram_bot.models import BotProcess

logger = logging.getLogger(__name__)

CHECK_IN_SECONDS = 1
PRESUMED_DEAD_AFTER = timedelta(seconds=5)
# By then the others have seen a newcomer, and the calls of their larger shares are a second old.
MAKING_ROOM_SECONDS = 2.5
# A bot that has left goes on counting for these check-ins, until its last calls are a second old.
COUNTS_REMEMBERED = 3


def living_bots() -> QuerySet[BotProcess]:
    now = timezone.now()
    lately = (now - PRESUMED_DEAD_AFTER, now + Heartbeat.CLOCKS_AGREE_WITHIN)
    return BotProcess.objects.filter(checked_in_at__range=lately)


class Sighting(NamedTuple):
    checked_in_at: datetime
    # When that was first read, on the monotonic clock.
    since: float


class ThisBot:
    """This process's place among the bots.

    The newest is on duty, so a restarted bot never waits for its dead self to be given up on.
    No wall clock decides anything here: the newest has the highest rank, and a bot is alive for
    as long as the time of its check-in keeps changing.
    """

    def __init__(self) -> None:
        self._id, self._rank = secrets.token_hex(8), 0
        # The other bots, by id.
        self._others: dict[str, Sighting] = {}
        self._counts = deque([1], COUNTS_REMEMBERED)
        self._listed_until = self._has_room_from = 0.0
        self._is_newest, self._is_in_step = False, True
        # Both include this one. The budget is shared between the senders.
        self.bots_running = self.senders = 1

    @property
    def is_on_duty(self) -> bool:
        return self._is_newest and monotonic() < self._listed_until

    @property
    def may_send(self) -> bool:
        """The others are leaving this bot its share of the calls, and it keeps their time."""
        return self._is_in_step and self._has_room_from <= monotonic() < self._listed_until

    def check_in(self) -> None:
        until = monotonic() + PRESUMED_DEAD_AFTER.total_seconds()
        is_newcomer = not self._row().update(checked_in_at=timezone.now())
        if is_newcomer:
            self._join()
        others = list(BotProcess.objects.exclude(pk=self._id).order_by("rank", "pk"))
        newer = [other for other in others if (other.rank, other.pk) > (self._rank, self._id)]
        self._compare_clocks(newer[-1] if newer else None)
        self._strike_off_the_silent(others)
        if is_newcomer and not others:
            self._has_room_from = 0
        self.bots_running = len(self._others) + 1
        self._counts.append(self.bots_running)
        self.senders = max(self._counts)
        self._is_newest = not any(other.pk in self._others for other in newer)
        self._listed_until = until

    def leave(self) -> None:
        self._row().delete()

    def _row(self) -> QuerySet[BotProcess]:
        return BotProcess.objects.filter(pk=self._id)

    def _join(self) -> None:
        """One that was struck off comes back with the rank that it had."""
        self._has_room_from = monotonic() + MAKING_ROOM_SECONDS
        if not self._rank:
            self._rank = BotProcess.objects.aggregate(top=Max("rank", default=0))["top"] + 1
        BotProcess.objects.create(pk=self._id, rank=self._rank, checked_in_at=timezone.now())

    def _compare_clocks(self, on_duty: BotProcess | None) -> None:
        """Deadlines are kept by the clock of the bot on duty, and sending a step sets one."""
        if on_duty is None:
            self._is_in_step = True
            return
        seen = self._others.get(on_duty.pk)
        if seen and seen.checked_in_at != on_duty.checked_in_at:
            is_in_step = Heartbeat.is_recent(on_duty.checked_in_at, PRESUMED_DEAD_AFTER)
            if self._is_in_step and not is_in_step:
                logger.warning("Not sending until this clock agrees with that of the bot on duty")
            self._is_in_step = is_in_step

    def _strike_off_the_silent(self, others: list[BotProcess]) -> None:
        now, known, self._others = monotonic(), self._others, {}
        for other in others:
            seen = known.get(other.pk)
            if seen is None or seen.checked_in_at != other.checked_in_at:
                seen = Sighting(other.checked_in_at, now)
            is_silent = now - seen.since >= PRESUMED_DEAD_AFTER.total_seconds()
            unchanged = BotProcess.objects.filter(pk=other.pk, checked_in_at=seen.checked_in_at)
            if not (is_silent and unchanged.delete()[0]):
                self._others[other.pk] = seen
