"""What a league does when a Telegram user comes to it, or asks to be forgotten."""
