"""A message in a chat. Edits change the object in place."""

from __future__ import annotations

import re
import time
from dataclasses import dataclass, field
from typing import Protocol

import msgspec

from telegram_standin.messenger.hub import Hub, Profile
from telegram_standin.protocol.errors import Json
from telegram_standin.protocol.keyboards import Button, Keyboard, find_button
from telegram_standin.protocol.markup import Formatted

_MENTIONS_THAT_NOTIFY = 5


class Venue(Protocol):
    """What a message knows of its chat."""

    id: int
    hub: Hub

    def to_json(self) -> Json: ...

    def tell_bot(self, message: Message, kind: str) -> None: ...


class Thread(Protocol):
    """What a message knows of its topic."""

    id: int
    name: str
    closed: bool
    opening: Message


@dataclass(frozen=True, slots=True)
class Photo:
    file_id: str
    content: bytes
    width: int
    height: int

    def to_json(self) -> Json:
        ids = {"file_id": self.file_id, "file_unique_id": self.file_id}
        return {**ids, "width": self.width, "height": self.height}


@dataclass(eq=False, repr=False, slots=True)
class Message:
    chat: Venue
    sender: Profile
    content: Formatted
    html: str = ""
    keyboard: Keyboard = field(default_factory=list)
    topic: Thread | None = None
    thread_id: int | None = None
    reply_to: Message | None = None
    protected: bool = False
    silent: bool = False
    picture: Photo | None = None
    sender_chat: Json | None = None
    # The Bot API's fields for a service message, such as {"left_chat_member": ...}, and its words.
    service: Json | None = None
    note: str = ""
    update_id: int | None = None
    deleted: bool = False
    edited_at: float | None = None
    edits: int = 0
    _first_mentions: list[Profile] = field(init=False, default_factory=list)
    id: int = field(init=False, default=0)
    time: float = field(init=False)
    # The chat as it was then: a message keeps its old chat id when the group is upgraded.
    posted_in: Json = field(init=False)

    def __post_init__(self) -> None:
        self.time = time.time()
        self.posted_in = self.chat.to_json()

    def __repr__(self) -> str:
        return f"<Message {self.id} from {self.sender.name}: {self.text!r} {self.labels}>"

    @property
    def text(self) -> str:
        return self.content.text

    @property
    def from_bot(self) -> bool:
        return self.sender is self.chat.hub.bot

    @property
    def photo(self) -> bytes | None:
        return self.picture.content if self.picture else None

    @property
    def buttons(self) -> list[Button]:
        return [button for row in self.keyboard for button in row]

    @property
    def labels(self) -> list[str]:
        return [button.text for button in self.buttons]

    def button(self, label: str) -> Button:
        return find_button(self.buttons, label)

    @property
    def mentions(self) -> list[Profile]:
        """Who is mentioned by a tg://user link or by @username."""
        users = self.chat.hub.users
        found = [users[each["user"]["id"]] for each in self.content.entities if "user" in each]
        if names := re.findall(r"(?<!\w)@(\w+)", self.text.lower()):
            found += [
                user for user in list(users.values()) if (user.username or "").lower() in names
            ]
        return list(dict.fromkeys(found))

    @property
    def notified(self) -> list[Profile]:
        """Whom its mentions can be counted on to have notified."""
        return self._first_mentions if self.edits else self.mentions[:_MENTIONS_THAT_NOTIFY]

    def revise(self, content: Formatted, html: str, keyboard: Keyboard) -> None:
        self._first_mentions = self.notified
        self.content, self.html, self.keyboard = content, html, keyboard
        self.edited_at = time.time()
        self.edits += 1

    def delete(self) -> None:
        """As a member would: the bot is not told."""
        with self.chat.hub:
            self.deleted = True

    def chat_json(self) -> Json:
        return self.chat.to_json() if self.posted_in["id"] == self.chat.id else self.posted_in

    def to_json(self, *, nested: bool = False) -> Json:
        chat = self.chat_json()
        topic = self.topic if chat.get("is_forum") else None
        quoted = self.reply_to or (topic and topic.opening)
        optional = {
            "caption" if self.picture else "text": self.text,
            "caption_entities" if self.picture else "entities": self.content.entities,
            "photo": self.picture and [self.picture.to_json()],
            "reply_markup": self.keyboard
            and {"inline_keyboard": msgspec.to_builtins(self.keyboard)},
            "message_thread_id": topic.id if topic else self.thread_id,
            "is_topic_message": topic is not None,
            "reply_to_message": (
                quoted.to_json(nested=True)
                if quoted and quoted is not self and not nested
                else None
            ),
            "has_protected_content": self.protected,
            "sender_chat": self.sender_chat,
            "edit_date": int(self.edited_at or 0),
        }
        return {
            "message_id": self.id,
            "date": int(self.time),
            "chat": chat,
            "from": self.sender.to_json(),
            **{name: value for name, value in optional.items() if value},
            **(self.service or {}),
        }
