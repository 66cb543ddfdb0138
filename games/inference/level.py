from enum import StrEnum


class Level(StrEnum):
    """How well computer players play. It is stored with a game's setup."""

    EASY = "easy"
    STRONG = "strong"
