"""Whether Telegram has someone banned, muted or outside a group. In doubt they are welcome."""

import asyncio
import logging
from collections.abc import Sequence
from enum import StrEnum

from telegram import Bot, ChatMember
from telegram.error import TelegramError

logger = logging.getLogger(__name__)

# Someone is looking at a spinning button.
PATIENCE_SECONDS = 1.5


class ChatStanding(StrEnum):
    WELCOME = "welcome"
    MUTED = "muted"
    OUTSIDE = "outside"
    # Outside, or an anonymous admin: a bot that is no admin is told the same of both.
    UNSEEN = "unseen"

    def in_group(self, *, has_anonymous_admins: bool) -> "ChatStanding":
        """Where there are some, whoever is unseen has the benefit of the doubt."""
        may_be_one = has_anonymous_admins and self is ChatStanding.UNSEEN
        return ChatStanding.WELCOME if may_be_one else self


def is_in_chat(member: ChatMember) -> bool:
    """Someone who is restricted stays so after they have left."""
    is_gone = member.status in (ChatMember.LEFT, ChatMember.BANNED)
    return not is_gone and getattr(member, "is_member", True)


def may_post(member: ChatMember) -> bool:
    return is_in_chat(member) and getattr(member, "can_send_messages", True)


def is_admin(member: ChatMember) -> bool:
    return member.status in (ChatMember.OWNER, ChatMember.ADMINISTRATOR)


async def ask_about(bot: Bot, chat_id: int, user_ids: Sequence[int]) -> dict[int, ChatStanding]:
    async def in_time(user_id: int) -> ChatStanding:
        try:
            return await asyncio.wait_for(_standing(bot, chat_id, user_id), PATIENCE_SECONDS)
        except (TelegramError, TimeoutError):
            return ChatStanding.WELCOME
        except Exception:
            logger.exception("Could not read what Telegram says of a member")
            return ChatStanding.WELCOME

    return dict(zip(user_ids, await asyncio.gather(*map(in_time, user_ids)), strict=True))


async def _standing(bot: Bot, chat_id: int, user_id: int) -> ChatStanding:
    member = await bot.get_chat_member(chat_id, user_id)
    if may_post(member):
        return ChatStanding.WELCOME
    if is_in_chat(member):
        # Where nobody may post, being unable to says nothing about them.
        defaults = (await bot.get_chat(chat_id)).permissions
        return (
            ChatStanding.MUTED if defaults and defaults.can_send_messages else ChatStanding.WELCOME
        )
    if member.status != ChatMember.LEFT:
        return ChatStanding.OUTSIDE
    # A web process may not have called getMe.
    itself = await bot.get_chat_member(chat_id, int(bot.token.partition(":")[0]))
    return ChatStanding.OUTSIDE if is_admin(itself) else ChatStanding.UNSEEN
