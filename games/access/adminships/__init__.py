"""Who administers which group. Telegram is the authority, and only the bot asks it."""
