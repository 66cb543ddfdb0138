"""A command that needs to know a group's admins waits here, so that no other chat waits for it."""

from collections.abc import Sequence

from django.utils import timezone
from telegram import ChatMember, Message

from telegram_bot.models import Delivery, Lane
from telegram_bot.outbox import Call, message_kind
from telegram_bot.receiving.dispatch import run_command


@message_kind("admins")
def admins(delivery: Delivery) -> Call:
    message = Message.de_json(delivery.payload["message"])

    def done(members: Sequence[ChatMember]) -> None:
        Lane.objects.filter(pk=delivery.chat_id).update(
            admin_ids=[member.user.id for member in members], admins_checked_at=timezone.now()
        )
        run_command(message, admins=members)

    return Call(
        lambda bot: bot.get_chat_administrators(delivery.chat_id), done, lambda _why: done(())
    )
