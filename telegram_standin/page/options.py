"""What whoever starts the server puts on the page."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from telegram_standin.messenger.chats import Chat
from telegram_standin.messenger.mini_apps import Launch
from telegram_standin.messenger.users import User


@dataclass(frozen=True)
class ChatPage:
    title: str = "Sandbox"
    # Shown in the group while it is empty.
    hint: str = "Open the menu below to see what the bot can do."
    # Label to URL.
    links: Mapping[str, str] = field(default_factory=dict)
    # Label to what it does as the acting player. It runs in a thread, and may return a notice
    # to show, a Mini App to open, or their private chat to turn to.
    shortcuts: Mapping[str, Callable[[User], str | Launch | Chat | None]] = field(
        default_factory=dict
    )
