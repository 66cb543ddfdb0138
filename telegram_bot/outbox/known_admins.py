"""What Telegram says of a group's admins. Each command or press that needs them asks afresh."""

from collections.abc import Sequence

import msgspec
from django.utils.crypto import salted_hmac
from telegram import ChatMember

from games.models import Group, Player
from games.services import hooks


class AdminList(msgspec.Struct, frozen=True):
    """Holds hashes, since an admin may never have played, or may have asked to be forgotten."""

    chat_id: int
    everyone: tuple[str, ...] = ()
    # Telegram shows none of these to a bot that is not an admin itself.
    anonymous: tuple[str, ...] = ()
    # Those whom the bot has met.
    player_ids: tuple[int, ...] = ()
    # False if Telegram did not answer.
    is_known: bool = True

    def includes(self, user_id: int) -> bool:
        return _hashed(self.chat_id, user_id) in self.everyone

    def is_anonymous(self, user_id: int) -> bool:
        return _hashed(self.chat_id, user_id) in self.anonymous


def note_admins(chat_id: int, members: Sequence[ChatMember]) -> AdminList:
    """Every list of a group's admins arrives here, whoever asked for it."""
    people = {each.user.id: each for each in members if not each.user.is_bot}
    if group := Group.objects.filter(chat_id=chat_id).first():
        for each in hooks.installed():
            each.admins_listed(group, frozenset(people))
    anonymous = (pk for pk, member in people.items() if getattr(member, "is_anonymous", False))
    return AdminList(
        chat_id,
        everyone=tuple(_hashed(chat_id, pk) for pk in people),
        anonymous=tuple(_hashed(chat_id, pk) for pk in anonymous),
        player_ids=tuple(
            Player.objects.filter(telegram_id__in=people).values_list("pk", flat=True)
        ),
    )


def note_admin(chat_id: int, user_id: int, *, is_admin: bool) -> None:
    if group := Group.objects.filter(chat_id=chat_id).first():
        for each in hooks.installed():
            each.admin_changed(group, user_id, is_admin=is_admin)


def _hashed(chat_id: int, user_id: int) -> str:
    return salted_hmac("admins", f"{chat_id} {user_id}", algorithm="sha256").hexdigest()[:24]
