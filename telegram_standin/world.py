"""Everything that the stand-in knows, behind one lock."""

import itertools
import re
import threading

from telegram_standin.chats import Chat
from telegram_standin.errors import Json
from telegram_standin.limits import FloodControl, Limits
from telegram_standin.messages import Photo
from telegram_standin.presses import Press
from telegram_standin.updates import UpdateQueue
from telegram_standin.users import User


class World:
    """Change it inside `with world:`, which also tells the chat page to look again."""

    def __init__(
        self, bot: Json, limits: Limits | None, *, privacy_mode: bool, answer_within: float
    ) -> None:
        self.lock = threading.RLock()
        self.version = 0
        self.privacy_mode = privacy_mode
        self.answer_within = answer_within
        self.flood = FloodControl(limits)
        self.updates = UpdateQueue(self.lock, limits.repeated_poll_seconds if limits else None)
        self.users: dict[int, User] = {}
        self.chats: dict[int, Chat] = {}
        self.unanswered: dict[str, Press] = {}
        # Telegram's servers refuse some addresses in buttons that its parser lets through.
        self.refused_hosts = {"0.0.0.0"}
        self.photos: dict[str, Photo] = {}
        # By scope type, chat id, user id and language code.
        self.menus: dict[tuple[str, int, int, str], list[Json]] = {}
        self._ids = itertools.count(5_000_000_001)  # Past 32 bits, as real ids are.
        self.bot = User(self, bot["id"], bot["name"], username=bot["username"], is_bot=True)
        self.anonymous_admin = User(
            self, 1087968824, "Group", username="GroupAnonymousBot", is_bot=True
        )
        self.channel_poster = User(self, 136817688, "Channel", username="Channel_Bot", is_bot=True)
        self.users[self.bot.id] = self.bot

    def __enter__(self) -> None:
        self.lock.acquire()

    def __exit__(self, *exception: object) -> None:
        self.version += 1
        self.lock.release()

    def new_id(self) -> int:
        return next(self._ids)

    def is_start_link(self, url: str) -> bool:
        pattern = rf"(https?://)?t\.me/{self.bot.username}/?(\?start(=[A-Za-z0-9_-]{{0,64}})?)?"
        return re.fullmatch(pattern, url, re.IGNORECASE) is not None
