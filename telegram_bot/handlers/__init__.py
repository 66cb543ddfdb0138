"""Commands and buttons. Importing a module below registers its own with `registry`."""

from telegram_bot.handlers import leagues
from telegram_bot.handlers.conduct import bans, reports
from telegram_bot.handlers.game import (
    ahead,
    claims,
    history,
    lobby,
    looking,
    moderation,
    moves,
    setup,
    substitutes,
)
from telegram_bot.handlers.personal import (
    basics,
    dashboard,
    erasure,
    learning,
    next_game,
    review,
    settings,
    stats,
)

__all__ = [
    "ahead",
    "bans",
    "basics",
    "claims",
    "dashboard",
    "erasure",
    "history",
    "leagues",
    "learning",
    "lobby",
    "looking",
    "moderation",
    "moves",
    "next_game",
    "reports",
    "review",
    "settings",
    "setup",
    "stats",
    "substitutes",
]
