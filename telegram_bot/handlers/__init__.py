"""Commands and buttons. Importing a module below registers its own with `registry`."""

from telegram_bot.handlers import leagues
from telegram_bot.handlers.game import lobby, looking, moderation, moves, setup, substitutes
from telegram_bot.handlers.personal import erasure, meeting, settings, stats

__all__ = [
    "erasure",
    "leagues",
    "lobby",
    "looking",
    "meeting",
    "moderation",
    "moves",
    "settings",
    "setup",
    "stats",
    "substitutes",
]
