"""A handler that lacks a fact is undone, and run again once Telegram has been asked."""

from collections.abc import Iterable

import msgspec

from telegram_bot.outbox.known_admins import AdminList
from telegram_bot.outbox.lookups.members import ChatStanding


class NeedsLookup(Exception):
    def __init__(self, chat_id: int) -> None:
        self.chat_id = chat_id


class NeedsAdmins(NeedsLookup):
    pass


class NeedsMembers(NeedsLookup):
    def __init__(self, chat_id: int, user_ids: Iterable[int]) -> None:
        super().__init__(chat_id)
        self.user_ids = tuple(user_ids)


class Findings(msgspec.Struct, frozen=True):
    """What Telegram has said for one command or press. The next one asks afresh."""

    admins: AdminList | None = None
    # By chat and user.
    members: tuple[tuple[int, int, ChatStanding], ...] = ()

    def standings_in(self, chat_id: int) -> dict[int, ChatStanding]:
        return {user_id: standing for chat, user_id, standing in self.members if chat == chat_id}

    def with_members(self, chat_id: int, standings: dict[int, ChatStanding]) -> "Findings":
        more = ((chat_id, user_id, standing) for user_id, standing in standings.items())
        return Findings(self.admins, (*self.members, *more))


NOTHING_YET = Findings()
