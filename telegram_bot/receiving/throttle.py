"""Keeps one person from spending a chat's messages."""

import time

from django.conf import settings

MINUTE = 60
PRIVATE_COMMANDS_A_MINUTE = 30
# Of the group's calls a minute.
SHARE_OF_GROUP = 0.3

_recent: dict[tuple[int, int], list[float]] = {}


def excess(chat_id: int, user_id: int) -> int:
    """Count a request. Returns 0 if it is allowed, and else how far over the limit it is."""
    now = time.time()
    in_group = max(2, round(settings.TELEGRAM_GROUP_CALLS_PER_MINUTE * SHARE_OF_GROUP))
    allowed = max(in_group, PRIVATE_COMMANDS_A_MINUTE) if chat_id > 0 else in_group
    recent = [at for at in _recent.get((chat_id, user_id), ()) if at > now - MINUTE]
    # One refused request is kept, to know that its sender has been told.
    _recent[chat_id, user_id] = [*recent, now][: allowed + 1]
    return max(0, len(recent) + 1 - allowed)


def forget_the_quiet() -> None:
    for key in [key for key, times in _recent.items() if times[-1] < time.time() - MINUTE]:
        del _recent[key]
