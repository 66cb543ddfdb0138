"""Keeps one person from spending a chat's messages."""

import time

from django.conf import settings
from django.utils.translation import gettext as _

from games.refused import Refused

MINUTE = 60
# Limits are stated for Telegram's own group budget, and grow with a larger one.
USUAL_BUDGET = 20
COMMANDS_A_MINUTE = 6
PRIVATE_FACTOR = 5
# In place of a chat's id, for a limit that follows a person.
EVERY_CHAT = 0

_recent: dict[tuple[int, int, str], list[float]] = {}


def allows(chat_id: int, user_id: int, what: str = "", most: int = COMMANDS_A_MINUTE) -> bool:
    """Whether one more of `what` is allowed this minute. If so, it is counted."""
    now, key = time.time(), (chat_id, user_id, what)
    scale = max(1, settings.TELEGRAM_GROUP_CALLS_PER_MINUTE / USUAL_BUDGET)
    recent = [at for at in _recent.get(key, ()) if _is_recent(at, now)]
    is_allowed = len(recent) < most * scale * (PRIVATE_FACTOR if chat_id > 0 else 1)
    _recent[key] = [*recent, now] if is_allowed else recent
    return is_allowed


def too_often() -> Refused:
    return Refused(_("Not so often, please. Try again in a minute."))


def forget_the_quiet() -> None:
    now = time.time()
    for key in [key for key, times in _recent.items() if not _is_recent(times[-1], now)]:
        del _recent[key]


def _is_recent(at: float, now: float) -> bool:
    """One from the future was counted before the clock was set back."""
    return now - MINUTE < at <= now
