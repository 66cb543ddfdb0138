"""A press is answered at once, so it relies on the admins that a command has just looked up."""

from collections.abc import Iterable
from datetime import timedelta

from django.utils import timezone
from django.utils.crypto import salted_hmac

from telegram_bot.models import Lane

LIFETIME = timedelta(minutes=15)


def remember(chat_id: int, user_ids: Iterable[int]) -> None:
    Lane.objects.filter(pk=chat_id).update(
        admin_ids=[_disguised(chat_id, user_id) for user_id in user_ids],
        admins_checked_at=timezone.now(),
    )


def includes(chat_id: int, user_id: int) -> bool:
    lane = Lane.objects.filter(pk=chat_id, admins_checked_at__gt=timezone.now() - LIFETIME).first()
    return lane is not None and _disguised(chat_id, user_id) in lane.admin_ids


def forget_old_lists() -> None:
    old = Lane.objects.filter(admins_checked_at__lt=timezone.now() - LIFETIME)
    # Look before taking SQLite's write lock.
    if old.exists():
        old.update(admin_ids=[], admins_checked_at=None)


def _disguised(chat_id: int, user_id: int) -> str:
    """An admin may never have played, or may have asked to be forgotten."""
    return salted_hmac("admins", f"{chat_id} {user_id}", algorithm="sha256").hexdigest()[:24]
