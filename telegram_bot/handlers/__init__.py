"""Commands and buttons. Each module registers its own with telegram_bot.handlers.registry."""
