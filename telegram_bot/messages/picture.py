from telegram_bot.models import Delivery
from telegram_bot.outbox import Call, message_kind


@message_kind("picture")
def picture(delivery: Delivery) -> Call | None:
    return None
