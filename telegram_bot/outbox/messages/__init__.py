"""The kinds of message. Each is listed in telegram_bot.outbox.kinds."""
