"""Keeping the working tables small."""

from datetime import timedelta

from django.db.models import Subquery
from django.utils import timezone

from telegram_bot.models import SeenUpdate, Telling
from telegram_bot.receiving import throttle

# Telegram keeps an update for a day, so none can be repeated after two.
KEEP = timedelta(days=2)
AT_ONCE = 2000


def prune() -> bool:
    """Returns whether there may be more."""
    throttle.forget_the_quiet()
    before = timezone.now() - KEEP
    old = (
        SeenUpdate.objects.filter(at__lt=before),
        Telling.objects.filter(game__finished_at__lt=before),
    )
    counts = [
        rows.model.objects.filter(pk__in=Subquery(rows.values("pk")[:AT_ONCE])).delete()[0]
        for rows in old
    ]
    return AT_ONCE in counts
