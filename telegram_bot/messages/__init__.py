"""The kinds of delivery. Each module registers its own with telegram_bot.outbox.message_kind."""
