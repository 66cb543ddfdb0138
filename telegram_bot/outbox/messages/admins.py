"""A command that needs to know a group's admins waits here, so that no other chat waits for it."""

from collections.abc import Sequence

from telegram import ChatMember, Message

from telegram_bot.handlers.dispatch import run_command
from telegram_bot.models import Delivery
from telegram_bot.outbox import known_admins
from telegram_bot.outbox.queuing import Call, message_kind


@message_kind("admins")
def admins(delivery: Delivery) -> Call:
    message = Message.de_json(delivery.payload["message"])

    def done(members: Sequence[ChatMember]) -> None:
        known_admins.remember(delivery.chat_id, (member.user.id for member in members))
        run_command(message, admins=members)

    return Call(
        lambda bot: bot.get_chat_administrators(delivery.chat_id), done, lambda _why: done(())
    )
