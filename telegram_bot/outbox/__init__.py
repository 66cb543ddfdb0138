"""What is still to be told, and telling it within Telegram's limits."""
