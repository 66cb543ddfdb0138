"""Keeping the working tables small, and keeping nothing about people for longer than needed."""

from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.conduct.services.bans import forget_spent_hashes
from games.conduct.services.reports import release_overdue
from games.forms.models import FormReceipt
from games.services.people.players import erase_the_waiting
from telegram_bot.models import BotProcess, ChatState, Prompt, SeenUpdate, TapReceipt, ToldSoFar

# Telegram keeps an update for a day, so none can be repeated after two.
KEEP = timedelta(days=2)
# A page sends a tap again for two minutes, and one person can make three a second.
KEEP_TAPS = timedelta(hours=1)
AT_ONCE = 500


def prune() -> bool:
    """Returns whether there may be more."""
    now = timezone.now()
    before = now - KEEP
    is_unused = Q(recent_calls=[]) | Q(recent_calls__0__lt=before.timestamp())
    old: list[QuerySet[Any]] = [
        SeenUpdate.objects.filter(at__lt=before),
        TapReceipt.objects.filter(day__lt=(now - KEEP_TAPS).date()),
        ToldSoFar.objects.filter(game__finished_at__lt=before),
        Prompt.objects.filter(seat__game__finished_at__lt=before),
        # A group's stays, since it also remembers the bot's rights there.
        ChatState.objects.filter(
            is_unused, chat_id__gt=0, held_until=None, blocked_until__lt=now.timestamp()
        ),
        BotProcess.objects.filter(checked_in_at__lt=before),
        FormReceipt.objects.filter(at__lt=before),
        Session.objects.filter(expire_date__lt=now),
    ]
    forget_spent_hashes()
    release_overdue()
    erase_the_waiting()
    return AT_ONCE in [_delete_some(rows) for rows in old]


def _delete_some(rows: QuerySet[Any]) -> int:
    # Look before taking SQLite's write lock.
    found = list(rows.values_list("pk", flat=True)[:AT_ONCE])
    if found:
        rows.filter(pk__in=found).delete()
    return len(found)
