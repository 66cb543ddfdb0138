"""What every chat shares: the lock, the accounts, and the queue of updates for the bot."""

import itertools
import threading
from dataclasses import KW_ONLY, dataclass

from telegram_standin.protocol.errors import Json
from telegram_standin.updates import UpdateQueue


@dataclass(eq=False, repr=False)
class Profile:
    """The account of a person or a bot. A `User` is one that can also act."""

    id: int
    first_name: str
    _: KW_ONLY
    last_name: str | None = None
    username: str | None = None
    language_code: str | None = None
    is_bot: bool = False
    # Whether they have started the bot, and whether it has so much as heard of them.
    started: bool = False
    seen: bool = False
    blocked: bool = False
    deleted: bool = False

    def __repr__(self) -> str:
        return f"<User {self.name} {self.id}>"

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}" if self.last_name else self.first_name

    def names_json(self) -> Json:
        optional = {"last_name": self.last_name, "username": self.username}
        return {
            "first_name": self.first_name,
            **{key: name for key, name in optional.items() if name},
        }

    def to_json(self) -> Json:
        language = {"language_code": self.language_code} if self.language_code else {}
        return {"id": self.id, "is_bot": self.is_bot, **self.names_json(), **language}


class Hub:
    """Change things inside `with hub:`, which also tells the chat page to look again."""

    def __init__(
        self, bot: Profile, *, privacy_mode: bool, repeated_poll_seconds: float | None
    ) -> None:
        self.lock = threading.RLock()
        self.version = 0
        self.privacy_mode = privacy_mode
        self.updates = UpdateQueue(self.lock, repeated_poll_seconds)
        self.bot = bot
        self.users = {bot.id: bot}
        self.anonymous_admin = Profile(
            1087968824, "Group", username="GroupAnonymousBot", is_bot=True
        )
        self.channel_poster = Profile(136817688, "Channel", username="Channel_Bot", is_bot=True)
        self._ids = itertools.count(5_000_000_001)  # Past 32 bits, as real ids are.

    def __enter__(self) -> None:
        self.lock.acquire()

    def __exit__(self, *exception: object) -> None:
        self.version += 1
        self.lock.release()

    def new_id(self) -> int:
        return next(self._ids)
