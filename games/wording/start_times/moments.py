"""The moment that a typed start time means."""

from datetime import UTC, datetime, time, timedelta, tzinfo

from django.utils.translation import gettext as _

from games.refused import Refused
from games.wording.names import inert, left_to_right
from games.wording.start_times.reading import EVENING, MORNING, TypedStart

FURTHEST_START = timedelta(days=14)
# Whoever names a time that passed so lately is late, and does not mean its next occurrence.
_JUST_PASSED = timedelta(hours=1)


def start_moment(start: TypedStart, zone: tzinfo, now: datetime) -> datetime:
    """Raises Refused, with a question if it can mean two moments."""
    clocks = (timedelta(hours=hour, minutes=start.minute) for hour in _hours(start))
    meant = [_next_showing(start, clock, zone, now) for clock in clocks]
    to_come = [each for each in meant if each > now]
    # A time alone that has just passed is no reason to take its twin, half a day on.
    if len(to_come) > 1 or (to_come and len(meant) > 1 and start.days_ahead != 0):
        first, second = (left_to_right(f"{start.hour}:{start.minute:02}{m}") for m in ("am", "pm"))
        text = _("Morning or evening? Send it again with %(first)s or %(second)s.")
        raise Refused(text % {"first": first, "second": second})
    if not to_come:
        text = _("That time has passed: it is %(time)s in %(zone)s. Name a later time or day.")
        raise Refused(text % {"time": f"{now.astimezone(zone):%H:%M}", "zone": inert(str(zone))})
    [moment] = to_come
    if moment - now > FURTHEST_START:
        raise Refused(_("A start time can be two weeks ahead at most."))
    if moment.utcoffset() != moment.replace(fold=1).utcoffset():
        raise Refused(_("The clocks change then, and skip or repeat that time. Choose another."))
    return moment.astimezone(UTC)


def _hours(start: TypedStart) -> list[int]:
    """Counted from the day's beginning, so that 24 is the midnight which ends it."""
    hour, half = start.hour, start.half
    if half is None:
        return [hour, hour + 12] if 0 < hour < 12 else [hour]
    if hour > 12:
        return [hour]
    if half == EVENING and hour % 12 < 4:
        return [24 + hour % 12]
    return [hour % 12 + (0 if half == MORNING else 12)]


def _next_showing(start: TypedStart, clock: timedelta, zone: tzinfo, now: datetime) -> datetime:
    today = now.astimezone(zone).date()
    ahead, period = start.days_ahead or 0, 1
    if start.weekday is not None:
        ahead, period = (start.weekday - today.weekday()) % 7, 7
        ahead = ahead or period * start.is_not_today
    # Any date beyond the limit is as good as another, and the last one has no morrow.
    day = min(start.day or today + timedelta(days=ahead), today + 2 * FURTHEST_START)
    moment = datetime.combine(day, time(), zone) + clock
    recurs = start.day is None and start.days_ahead is None
    return moment + timedelta(days=period) if recurs and moment < now - _JUST_PASSED else moment
