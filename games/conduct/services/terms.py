"""A ban's length and reason, as an admin types them and as the banned person reads them."""

import re
from datetime import datetime, timedelta
from math import ceil

from django.utils import timezone
from django.utils.translation import gettext as _

from games.refused import Refused
from games.services.people.leading_names import without_separator
from games.wording.durations import DAY, HOUR, MINUTE, duration_text, require_unit, seconds_in
from games.wording.names import inert

SHORTEST, LONGEST = MINUTE, 10 * 365 * DAY
_MOST_WORDS = 6
# As with units, every language is understood in every chat.
_FOR = re.compile(r"^(for|für|por|durante|на|برای) ", re.IGNORECASE)
_NO_END = re.compile(
    r"forever|ever|permanent(ly|e)?|(für )?immer|(para )?si?empre|навсегда|همیشه|دائمی?|永久",
    re.IGNORECASE,
)
_COUNTS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
# Chinese has no space between a length and what follows it.
_UNSPACED = re.compile(
    r"^(\d+\s*(?:分[钟鐘]|[个個]?小[时時]|天|[周週]|星期|[个個]月|年)|永久)(?=\D)"
)


def parse_length(typed: str) -> timedelta | None:
    """None, for no end, if nothing was typed."""
    require_unit(typed)
    seconds = _seconds(typed) if typed else 0
    if seconds is None:
        text = _("I cannot read “%(text)s” as a length. Try 30 min, 2 days or 1 month.")
        raise Refused(text % {"text": inert(typed[:30])})
    if typed and not _NO_END.fullmatch(_bare(typed)) and not SHORTEST <= seconds <= LONGEST:
        raise Refused(
            _("A ban can last from a minute to ten years. Leave the length out for no end.")
        )
    return timedelta(seconds=seconds) or None


def parse_terms(typed: str) -> tuple[timedelta | None, str]:
    """A length, a reason, or both in that order. After a colon, it is all a reason."""
    text = without_separator(typed)
    require_unit(text)
    if typed.startswith((":", "：")) and _seconds(text) is None:
        return None, text
    words = _UNSPACED.sub(r"\1 ", text).split()
    counts = range(min(len(words), _MOST_WORDS), 0, -1)
    for count in counts:
        if _seconds(length := " ".join(words[:count])) is not None:
            return parse_length(length), without_separator(" ".join(words[count:]))
    if any(_seconds(" ".join(words[-count:])) for count in counts):
        raise Refused(
            _(
                "Is that a length at the end? Then put it first. "
                "If not, put a colon before the reason."
            )
        )
    return None, text


def _bare(typed: str) -> str:
    return _FOR.sub("", typed).rstrip(":,.：，،")


def _seconds(typed: str) -> int | None:
    """0 for no end."""
    text = _bare(typed)
    first, _space, rest = text.casefold().partition(" ")
    if first in _COUNTS:
        text = f"{_COUNTS.index(first) + 2} {rest}"
    return 0 if _NO_END.fullmatch(text) else seconds_in(text)


def time_left_text(until: datetime) -> str:
    seconds = (until - timezone.now()).total_seconds()
    unit = HOUR if seconds > DAY else MINUTE
    return duration_text(max(ceil(seconds / unit), 1) * unit)


def reason_text(reason: str) -> str:
    return reason and _("Reason: %(reason)s") % {"reason": reason}
