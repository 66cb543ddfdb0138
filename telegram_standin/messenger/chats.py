"""What all chats share, and the private chat between a user and the bot."""

import time
from abc import ABC, abstractmethod

from telegram_standin.messenger.hub import Hub, Profile
from telegram_standin.messenger.messages import Message, Thread
from telegram_standin.protocol.errors import Json, bad_request, forbidden
from telegram_standin.protocol.markup import Formatted
from telegram_standin.protocol.membership import member_json


class Transcript(ABC):
    """Somewhere to read messages: a chat or one of its topics."""

    @property
    @abstractmethod
    def messages(self) -> list[Message]:
        """The bot's and users' messages, oldest first, less deleted and service ones."""

    @property
    def bot_messages(self) -> list[Message]:
        return [message for message in self.messages if message.from_bot]

    @property
    def last(self) -> Message | None:
        """The bot's newest message."""
        return next((message for message in reversed(self.messages) if message.from_bot), None)


class Chat(Transcript):
    def __init__(self, hub: Hub, chat_id: int) -> None:
        self.hub = hub
        self.id = chat_id
        self.history: list[Message] = []
        self.by_id: dict[int, Message] = {}
        self.pinned_ids: set[int] = set()

    @abstractmethod
    def to_json(self) -> Json: ...

    @abstractmethod
    def check_access(self) -> None:
        """Raise what Telegram says when the bot is shut out of this chat."""

    @abstractmethod
    def reaches_bot(self, message: Message) -> bool: ...

    @property
    def messages(self) -> list[Message]:
        with self.hub.lock:
            return [message for message in self.history if not (message.deleted or message.service)]

    @property
    def pins(self) -> list[Message]:
        with self.hub.lock:
            return [message for each in sorted(self.pinned_ids) if (message := self.find(each))]

    @property
    def pinned(self) -> Message | None:
        """The newest pinned message, which clients show at the top."""
        pins = self.pins
        return pins[-1] if pins else None

    def find(self, message_id: int) -> Message | None:
        message = self.by_id.get(message_id)
        return None if message is None or message.deleted else message

    def add(self, message: Message) -> Message:
        message.id = len(self.by_id) + 1
        self.by_id[message.id] = message
        self.history.append(message)
        return message

    def tell_bot(self, message: Message, kind: str = "message") -> None:
        if self.reaches_bot(message):
            message.sender.seen = True
            message.update_id = self.hub.updates.add(kind, message.to_json(), queue=self.id)

    def announce(self, by: Profile, note: str, service: Json, topic: Thread | None = None) -> None:
        message = Message(self, by, Formatted(""), note=note, service=service, topic=topic)
        if by is self.hub.anonymous_admin:
            message.sender_chat = self.to_json()
        self.tell_bot(self.add(message))

    def describe_member(self, user: Profile, status: str) -> Json:
        return member_json(user.to_json(), status)

    def report_status(self, kind: str, member: Profile, old: str, new: str, by: Profile) -> None:
        change = {
            "chat": self.to_json(),
            "from": by.to_json(),
            "date": int(time.time()),
            "old_chat_member": self.describe_member(member, old),
            "new_chat_member": self.describe_member(member, new),
        }
        self.hub.updates.add(kind, change, queue=self.id)


class PrivateChat(Chat):
    def __init__(self, hub: Hub, user: Profile) -> None:
        super().__init__(hub, user.id)
        self.user = user

    def __repr__(self) -> str:
        return f"<PrivateChat with {self.user.name}>"

    def to_json(self) -> Json:
        return {"id": self.id, "type": "private", **self.user.names_json()}

    def reaches_bot(self, message: Message) -> bool:
        return True

    def check_access(self) -> None:
        if not self.user.seen:
            raise bad_request("chat not found")
        if self.user.deleted:
            raise forbidden("user is deactivated")
        if self.user.blocked:
            raise forbidden("bot was blocked by the user")
        if not self.user.started:
            raise forbidden("bot can't initiate conversation with a user")
