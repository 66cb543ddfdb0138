import msgspec

from telegram_bot.models import Delivery
from telegram_bot.outbox.chats import anyone_sleeps_in
from telegram_bot.outbox.queuing import Call, editing, message_kind, sending
from telegram_bot.screens.markup import Screen


@message_kind("say")
def say(delivery: Delivery) -> Call:
    payload = delivery.payload
    screen = msgspec.convert(payload["screen"], Screen)
    if payload["replacing"]:
        return Call(editing(delivery.chat_id, payload["replacing"], screen))
    silent = anyone_sleeps_in(delivery.chat_id)
    return Call(sending(delivery.chat_id, screen, topic=payload["topic"], silent=silent))
