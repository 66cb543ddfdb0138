"""Time zones and nights as people type them."""

import re
import unicodedata
from datetime import date, datetime, time, timedelta
from functools import cache
from zoneinfo import available_timezones

from django.utils.translation import gettext as _

from games.models import Group, Player
from games.refused import Refused
from games.services.people.nights import DEFAULT_NIGHT, LONGEST_NIGHT, hours_of
from games.wording.names import inert

NO_NIGHT = (time(0), time(0))
AS_THE_GROUP = "group"
_UNSET = re.compile(r"(?:the |each |my )?group(?:'s|’s|s)?|default|reset", re.IGNORECASE)
_OTHER_NAMES = {"utc": "UTC", "gmt": "UTC", "beijing": "Asia/Shanghai", "delhi": "Asia/Kolkata"}
_OTHER_NAMES |= {"brasilia": "America/Sao_Paulo"}
_OFFSET = re.compile(r"(?:utc|gmt)?([+\-−])(\d{1,2})(?:[:.]?(00|30|45))?")
_TIME = r"(\d{1,2})(?:[:.h]?(\d\d))?h?(am|pm)?"
_NIGHT = re.compile(rf"(?:from)?{_TIME}(?:[-–—~,]|to|until|_){_TIME}")


def set_zone(owner: Player | Group, typed: str) -> None:
    zone = "" if _UNSET.fullmatch(typed.strip()) else parse_zone(typed)
    if isinstance(owner, Player) and zone and not owner.time_zone and not hours_of(owner):
        # Whoever gives their zone wants to sleep, whatever hours their groups keep.
        owner.night_starts, owner.night_ends = DEFAULT_NIGHT
    owner.time_zone = zone


def set_night(owner: Player | Group, typed: str) -> None:
    is_unset = _UNSET.fullmatch(typed.strip())
    owner.night_starts, owner.night_ends = (None, None) if is_unset else parse_night(typed)


@cache
def _zones_by_name() -> dict[str, str]:
    # Etc/GMT+3 is three hours behind UTC, the opposite of what anyone who types it means.
    zones = sorted(zone for zone in available_timezones() if "/" in zone and "GMT" not in zone)
    by_city = {zone.rpartition("/")[2].lower(): zone for zone in reversed(zones)}
    return by_city | {zone.lower(): zone for zone in zones} | _OTHER_NAMES


def parse_zone(typed: str) -> str:
    """`Europe/Berlin`, `new york`, `São Paulo` or `UTC+5:30`."""
    letters = unicodedata.normalize("NFD", typed.lower())
    words = "".join(each for each in letters if not unicodedata.combining(each)).split()
    if zone := _zones_by_name().get("_".join(words)):
        return zone
    offset = _OFFSET.fullmatch("".join(words))
    if offset and int(offset[2]) <= 14:
        return f"UTC{'+' if offset[1] == '+' else '-'}{int(offset[2]):02}:{offset[3] or '00'}"
    raise Refused(
        _("I do not know the time zone “%(text)s”. Try a large city, Europe/Berlin or UTC+3.")
        % {"text": inert(typed[:40])}
    )


def parse_night(typed: str) -> tuple[time, time]:
    """`23:00-08:00`, `23 to 8`, `11pm-8am` or `off`."""
    text = re.sub(r"(?<=[\dm])\s+(?=\d)", "_", typed[:60].lower().strip()).replace(" ", "")
    if text in ("off", "none", "no"):
        return NO_NIGHT
    try:
        match = _NIGHT.fullmatch(text)
        if match is None:
            raise ValueError
        starts, ends = _clock_time(*match.groups()[:3]), _clock_time(*match.groups()[3:])
    except ValueError:
        raise Refused(
            _("I cannot read “%(text)s” as a night. Try 23:00-08:00, or off.")
            % {"text": inert(typed[:40])}
        ) from None
    length = datetime.combine(date.min, ends) - datetime.combine(date.min, starts)
    if length % timedelta(days=1) > LONGEST_NIGHT:
        raise Refused(_("A night can last up to 14 hours. Use the 24-hour clock: 23:00-08:00."))
    return starts, ends


def _clock_time(hours: str, minutes: str | None, half: str | None) -> time:
    hour = int(hours)
    if hour > (12 if half else 24):
        raise ValueError
    return time(hour % 12 + 12 * (half == "pm") if half else hour % 24, int(minutes or 0))
