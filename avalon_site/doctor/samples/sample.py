from dataclasses import dataclass

from telegram_bot.screens.markup import Screen


@dataclass(frozen=True)
class Sample:
    name: str
    screen: Screen
    secret: bool = False
    # It replaces the message before it.
    is_edit: bool = False
    # Then the screen's text is the caption.
    picture: bytes | None = None
