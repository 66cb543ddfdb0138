"""Looking up a group's admins or members. The command that needs them waits, and no other chat."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from django.db.models import QuerySet
from django.utils import timezone
from telegram import Bot, ChatMember, Message

from telegram_bot.client.errors import Failure
from telegram_bot.models import Delivery, WaitingCommand
from telegram_bot.outbox import known_admins
from telegram_bot.outbox.calls import ApiCall
from telegram_bot.outbox.known_admins import AdminList
from telegram_bot.outbox.lookups import admission, members
from telegram_bot.outbox.lookups.findings import NOTHING_YET, Findings
from telegram_bot.outbox.queuing import REPLY_LIFETIME, OncePerChat, Outgoing


class AdminLookup(Outgoing, frozen=True):
    tag = "admins"
    # The command, in Telegram's JSON. It is stored again with the answer, as a WaitingCommand.
    message: dict[str, Any]

    def prepare(self, chat_id: int) -> "GetAdmins":
        return GetAdmins(chat_id, self.message)


class AdminRefresh(OncePerChat, frozen=True):
    """For the dashboard, which has no command to run again."""

    tag = "admin_refresh"

    def prepare(self, chat_id: int) -> "GetAdmins":
        return GetAdmins(chat_id, None)


@dataclass(frozen=True)
class GetAdmins(ApiCall[Sequence[ChatMember]]):
    message: dict[str, Any] | None

    async def make(self, bot: Bot) -> Sequence[ChatMember]:
        return await bot.get_chat_administrators(self.chat_id)

    def succeeded(self, result: Sequence[ChatMember]) -> None:
        self._run_command(known_admins.note_admins(self.chat_id, result))

    def failed(self, failure: Failure) -> None:
        """The command is still answered, as if the group had no admins."""
        if failure is Failure.SHUT_OUT:
            known_admins.note_admins(self.chat_id, ())
        self._run_command(AdminList(self.chat_id))

    def _run_command(self, admins: AdminList) -> None:
        if self.message:
            _run_again(self.chat_id, self.message, Findings(admins))


class MemberLookup(Outgoing, frozen=True):
    tag = "members"
    message: dict[str, Any]
    user_ids: tuple[int, ...]
    so_far: Findings

    def prepare(self, chat_id: int) -> "GetMembers":
        return GetMembers(chat_id, self)


@dataclass(frozen=True)
class GetMembers(ApiCall[dict[int, members.ChatStanding]]):
    lookup: MemberLookup

    async def make(self, bot: Bot) -> dict[int, members.ChatStanding]:
        return await members.ask_about(bot, self.chat_id, self.lookup.user_ids)

    def succeeded(self, result: dict[int, members.ChatStanding]) -> None:
        findings = admission.note_members(self.lookup.so_far, self.chat_id, result)
        _run_again(self.chat_id, self.lookup.message, findings)


def lookups_for_commands() -> QuerySet[Delivery]:
    return Delivery.objects.filter(kind__in=[AdminLookup.tag, MemberLookup.tag])


def keep_in_line(message: Message) -> bool:
    """Stores a group's command if an earlier one is waiting, as /join must follow /newgame."""
    chat_id = message.chat.id
    ahead = (lookups_for_commands(), WaitingCommand.objects.all())
    is_behind = chat_id < 0 and any(rows.filter(chat_id=chat_id).exists() for rows in ahead)
    if is_behind:
        _run_again(chat_id, message.to_dict(), NOTHING_YET)
    return is_behind


def _run_again(chat_id: int, message: dict[str, Any], findings: Findings) -> None:
    if message["chat"]["id"] < 0:
        # If the group has become a supergroup since, the command would ask about the old for ever.
        message = message | {"chat": message["chat"] | {"id": chat_id}}
    WaitingCommand.objects.create(
        chat_id=chat_id,
        message=message,
        expires_at=timezone.now() + REPLY_LIFETIME,
        **msgspec.to_builtins(findings),
    )
