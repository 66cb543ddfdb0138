"""Nights, and the waking time between them."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from django.utils.timezone import now

from games.models import Group, Player

DEFAULT_NIGHT = (time(23), time(8))
LONGEST_NIGHT = timedelta(hours=14)


def zone_named(name: str) -> tzinfo:
    """An IANA zone, or a fixed offset such as UTC+05:30."""
    if name.startswith(("UTC+", "UTC-")):
        return timezone(datetime.strptime(name[3:], "%z").utcoffset() or timedelta())
    return ZoneInfo(name)


@dataclass(frozen=True)
class Night:
    zone: tzinfo
    starts: time
    ends: time

    def covers(self, moment: datetime) -> bool:
        return next(self._days(moment))[0] > moment

    def after_waking(self, start: datetime, length: timedelta) -> datetime:
        """The moment by which the sleeper has been awake for `length` since `start`."""
        for wakes, sleeps in self._days(start):
            if sleeps - wakes >= length:
                return wakes + length
            length -= sleeps - wakes
        raise AssertionError

    def waking_time(self, start: datetime, end: datetime) -> timedelta:
        total = timedelta()
        for wakes, sleeps in self._days(start):
            if wakes >= end:
                break
            total += min(sleeps, end) - wakes
        return total

    def _days(self, start: datetime) -> Iterator[tuple[datetime, datetime]]:
        """Each waking stretch from `start` on, in UTC, so that clock changes count truly."""
        day = start.astimezone(self.zone).date() - timedelta(days=1)
        while True:
            bed_day = day if self.starts > self.ends else day + timedelta(days=1)
            wakes = datetime.combine(day, self.ends, self.zone).astimezone(UTC)
            sleeps = datetime.combine(bed_day, self.starts, self.zone).astimezone(UTC)
            if sleeps > start:
                yield max(wakes, start), sleeps
            day += timedelta(days=1)


def hours_of(owner: Player | Group) -> tuple[time, time] | None:
    """The night that they have chosen, if they have."""
    if owner.night_starts is None or owner.night_ends is None:
        return None
    return owner.night_starts, owner.night_ends


def night_of(player: Player | None, group: Group | None) -> Night | None:
    """A time zone alone brings the default night; a night that ends as it starts is none."""
    chosen = [who for who in (player, group) if who is not None]
    zone = next((who.time_zone for who in chosen if who.time_zone), None)
    starts, ends = next(filter(None, map(hours_of, chosen)), DEFAULT_NIGHT)
    return Night(zone_named(zone), starts, ends) if zone and starts != ends else None


def morning_of(player: Player, group: Group | None) -> datetime | None:
    """None unless it is their night."""
    night, moment = night_of(player, group), now()
    return night.after_waking(moment, timedelta()) if night and night.covers(moment) else None
