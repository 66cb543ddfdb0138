"""Pinning the current step, and taking the buttons off the last one."""

from telegram_bot.client.errors import Trouble
from telegram_bot.models import Delivery, Lane, Priority, Telling
from telegram_bot.outbox.messages.steps import game_and_telling, replace_lost_message
from telegram_bot.outbox.queuing import Call, message_kind, queue
from telegram_bot.outbox.queuing import delivery as new_delivery


@message_kind("tidy")
def tidy(delivery: Delivery) -> Call:
    message_id = delivery.payload["message"]
    return Call(lambda bot: bot.edit_message_reply_markup(delivery.chat_id, message_id))


@message_kind("pin")
def pin(delivery: Delivery) -> Call | None:
    loaded, telling = game_and_telling(delivery)
    chat_id, lane = delivery.chat_id, Lane.objects.filter(pk=delivery.chat_id)
    wanted = telling.message_id if loaded.is_playing else None

    def done(_result: object = None) -> None:
        Telling.objects.filter(pk=telling.pk).update(pinned_id=wanted)
        if telling.pinned_id:
            queue([new_delivery("unpin", chat_id, Priority.SPARE, message=telling.pinned_id)])

    def failed(trouble: Trouble) -> None:
        if trouble is Trouble.MESSAGE_GONE:
            replace_lost_message(telling.pk)
        else:
            lane.update(may_pin=False)

    if wanted == telling.pinned_id or not lane.filter(may_pin=True).exists():
        return None
    if wanted is None:
        done()
        return None
    return Call(
        lambda bot: bot.pin_chat_message(chat_id, wanted, disable_notification=True), done, failed
    )


@message_kind("unpin")
def unpin(delivery: Delivery) -> Call:
    return Call(lambda bot: bot.unpin_chat_message(delivery.chat_id, delivery.payload["message"]))
