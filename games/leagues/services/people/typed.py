"""Someone as an organiser wrote them down."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from games.wording.names import readable

_USERNAME = re.compile(
    r"[(\[]?(?<![\w.])(?:@ ?|(?:https?://)?(?:www\.)?(?:t|telegram)\.me/@?)"
    r"([a-z][a-z0-9_]{2,31})(?!\w)/?(?:\?\S*)?[)\]]?",
    re.IGNORECASE,
)
_ID = re.compile(r"(?:tg://user\?id=|(?:telegram )?id:? ?)?([1-9][0-9]{4,14})", re.IGNORECASE)
_GUEST = (
    r"(?:guest|visitor|gast|invitad[oa]|convidad[oa]|гость|гостья|مهمان|[访訪]客|嘉[宾賓]|來賓)"
)
_GUEST_NOTE = re.compile(rf" ?[(\[（] ?{_GUEST} ?[)\]）]$|(?:,| [-–—·]) {_GUEST}$", re.IGNORECASE)


@dataclass(frozen=True)
class Typed:
    name: str = ""
    # Without its @.
    username: str = ""
    telegram_id: int | None = None

    @classmethod
    def read(cls, text: str) -> Self:
        """A name, an @username or t.me link, both, or a Telegram id."""
        text = readable(text[:400])
        plain = unicodedata.normalize("NFKC", text)
        if number := _ID.fullmatch(plain):
            return cls(telegram_id=int(number[1]))
        if handle := _USERNAME.search(plain):
            name = readable(plain.replace(handle[0], " ")).strip(" ,;:·-–—")
            return cls(name, handle[1].lower())
        return cls(text)

    @cached_property
    def bare_name(self) -> str:
        """Without a note such as "(guest)"."""
        return _GUEST_NOTE.sub("", readable(self.name))

    @property
    def is_called_guest(self) -> bool:
        return self.bare_name != readable(self.name)

    def __str__(self) -> str:
        handle = self.username and f"@{self.username}"
        return " ".join(filter(None, (self.name, handle))) or f"Telegram ID {self.telegram_id}"
