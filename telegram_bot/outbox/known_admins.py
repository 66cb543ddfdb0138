"""A press is answered at once, so it relies on the admins that a command has just looked up."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Self

import msgspec
from django.utils import timezone
from django.utils.crypto import salted_hmac
from telegram import ChatMember

from telegram_bot.models import ChatState

LIFETIME = timedelta(minutes=15)


class AdminList(msgspec.Struct, frozen=True):
    """Holds hashes, since an admin may never have played, or may have asked to be forgotten."""

    chat_id: int
    everyone: tuple[str, ...] = ()
    # Telegram shows none of these to a bot that is not an admin itself.
    anonymous: tuple[str, ...] = ()

    @classmethod
    def of(cls, chat_id: int, members: Sequence[ChatMember]) -> Self:
        hashes = {member: _hashed(chat_id, member.user.id) for member in members}
        anonymous = (hashes[each] for each in members if getattr(each, "is_anonymous", False))
        return cls(chat_id, tuple(hashes.values()), tuple(anonymous))

    def includes(self, user_id: int) -> bool:
        return _hashed(self.chat_id, user_id) in self.everyone

    def is_anonymous(self, user_id: int) -> bool:
        return _hashed(self.chat_id, user_id) in self.anonymous


def remember(admins: AdminList) -> None:
    ChatState.objects.filter(pk=admins.chat_id).update(
        admin_ids=admins.everyone, admins_checked_at=timezone.now()
    )


def includes(chat_id: int, user_id: int) -> bool:
    lately = timezone.now() - LIFETIME
    chat = ChatState.objects.filter(pk=chat_id, admins_checked_at__gt=lately).first()
    return chat is not None and _hashed(chat_id, user_id) in chat.admin_ids


def forget_old_lists() -> None:
    old = ChatState.objects.filter(admins_checked_at__lt=timezone.now() - LIFETIME)
    # Look before taking SQLite's write lock.
    if old.exists():
        old.update(admin_ids=[], admins_checked_at=None)


def _hashed(chat_id: int, user_id: int) -> str:
    return salted_hmac("admins", f"{chat_id} {user_id}", algorithm="sha256").hexdigest()[:24]
