"""A topic in a forum."""

from __future__ import annotations

from typing import TYPE_CHECKING

from telegram_standin.chats import Transcript
from telegram_standin.errors import Json
from telegram_standin.markup import Formatted
from telegram_standin.messages import Message

if TYPE_CHECKING:
    from telegram_standin.groups import Group
    from telegram_standin.users import User


class Topic(Transcript):
    def __init__(self, group: Group, name: str, by: User) -> None:
        self.group = group
        self.name = name
        self.closed = False
        self.opening = Message(group, by, Formatted(""), topic=self, note=f"New topic: {name}")
        self.id = group.add(self.opening).id
        self.opening.service = {"forum_topic_created": self.to_json()}
        group.topics[self.id] = self
        group.tell_bot(self.opening)

    def __repr__(self) -> str:
        return f"<Topic {self.name}>"

    def to_json(self) -> Json:
        return {"message_thread_id": self.id, "name": self.name, "icon_color": 0x6FB9F0}

    @property
    def messages(self) -> list[Message]:
        return [message for message in self.group.messages if message.topic is self]

    def close(self) -> None:
        self._become("closed")

    def reopen(self) -> None:
        self._become("reopened")

    def delete(self) -> None:
        """Its messages go with it, and the bot is not told."""
        with self.group.world:
            del self.group.topics[self.id]
            for message in self.group.history:
                message.deleted |= message.topic is self

    def _become(self, state: str) -> None:
        with self.group.world:
            self.closed = state == "closed"
            service: Json = {f"forum_topic_{state}": {}}
            self.group.announce(self.group.owner, f"{self.name} was {state}", service, self)
