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

# How often one person may make the bot post to a group by one button, in POSTS_WITHIN seconds.
POSTS = 3
POSTS_WITHIN = 10 * MINUTE
DOUBLE_TAP_SECONDS = 1

# By chat, person, what they did, and for how many seconds it counts.
_recent: dict[tuple[int, int, str, int], list[float]] = {}


def allows(
    chat_id: int, user_id: int, what: str = "", most: int = COMMANDS_A_MINUTE, within: int = MINUTE
) -> bool:
    """Whether one more of `what` is allowed just now. If so, it is counted."""
    now, key = time.time(), (chat_id, user_id, what, within)
    scale = max(1, settings.TELEGRAM_GROUP_CALLS_PER_MINUTE / USUAL_BUDGET)
    recent = [at for at in _recent.get(key, ()) if _is_recent(at, now, within)]
    is_allowed = len(recent) < most * scale * (PRIVATE_FACTOR if chat_id > 0 else 1)
    _recent[key] = [*recent, now] if is_allowed else recent
    return is_allowed


def spend_post(chat_id: int, user_id: int, what: str, instead: str = "") -> None:
    """For a press that makes the bot post, and can be repeated. Call it once nothing else refuses.

    A command that does the same `instead` stays open, since everyone sees who sends it.
    """
    if not allows(chat_id, user_id, what, POSTS, POSTS_WITHIN):
        text = _("Not so often, please. Try again in ten minutes.")
        other_way = _("Or send %(command)s.") % {"command": instead}
        raise Refused(f"{text} {other_way}" if instead else text)


def is_double_tap(user_id: int, what: str) -> bool:
    """Whether they also pressed `what` a moment ago, too soon to have read its answer."""
    now, key = time.time(), (EVERY_CHAT, user_id, what, DOUBLE_TAP_SECONDS)
    earlier, _recent[key] = _recent.get(key, []), [now]
    return any(_is_recent(at, now, DOUBLE_TAP_SECONDS) for at in earlier)


def too_often() -> Refused:
    return Refused(_("Not so often, please. Try again in a minute."))


def forget_the_quiet() -> None:
    now = time.time()
    for key in [key for key, times in _recent.items() if not _is_recent(times[-1], now, key[-1])]:
        del _recent[key]


def _is_recent(at: float, now: float, within: int) -> bool:
    """One from the future was counted before the clock was set back."""
    return now - within < at <= now
