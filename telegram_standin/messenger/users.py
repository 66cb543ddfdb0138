"""A person with a Telegram client."""

import html
import time
from typing import Any
from urllib.parse import parse_qs, urlsplit

from telegram_standin.messenger.chats import Chat, PrivateChat
from telegram_standin.messenger.groups import Group, Topic
from telegram_standin.messenger.hub import Profile
from telegram_standin.messenger.messages import Message
from telegram_standin.messenger.presses import Press
from telegram_standin.messenger.world import World
from telegram_standin.protocol.markup import parse_plain
from telegram_standin.protocol.membership import LEFT_MUTED


class User(Profile):
    def __init__(self, world: World, first_name: str, **profile: Any) -> None:
        super().__init__(world.new_id(), first_name, **profile)
        self.world = world
        self.seen = self.started
        self.chat = PrivateChat(world, self)
        world.users[self.id] = self
        world.list_chat(self.chat)

    def say(
        self,
        chat: Chat,
        text: str,
        *,
        topic: Topic | None = None,
        reply_to: Message | None = None,
        anonymously: bool = False,
        as_channel: str | None = None,
    ) -> Message:
        with self.world:
            if isinstance(chat, Group):
                if chat.status(self) in {"restricted", "kicked", LEFT_MUTED}:
                    raise ValueError(f"{self.name} may not post in {chat.title}")
                if anonymously:
                    chat.make_anonymous(self)
            message = Message(chat, self, parse_plain(text), html.escape(text), reply_to=reply_to)
            if isinstance(chat, Group) and chat.forum:
                message.topic = topic or (reply_to.topic if reply_to else None)
            if chat is self.chat:
                self.started = True
                self.unblock()
            elif not isinstance(chat, Group):
                raise ValueError(f"{self.name} cannot write in someone else's private chat")
            elif reply_to and chat.supergroup and not chat.forum:
                message.thread_id = reply_to.thread_id or reply_to.id
            if anonymously:
                message.sender, message.sender_chat = self.world.anonymous_admin, chat.to_json()
            elif as_channel:
                message.sender = self.world.channel_poster
                message.sender_chat = {
                    "id": -(2 * 10**12) - self.id,
                    "type": "channel",
                    "title": as_channel,
                }
            chat.tell_bot(chat.add(message))
            return message

    def edit(self, message: Message, text: str) -> None:
        with self.world:
            message.revise(parse_plain(text), html.escape(text), [])
            message.chat.tell_bot(message, "edited_message")

    def press(self, message: Message, label: str) -> Press:
        button = message.button(label)
        if button.callback_data is None:
            raise ValueError(f"{button.text!r} is a link: use follow(message.button(...).url)")
        return self.press_data(message, button.callback_data)

    def press_data(self, message: Message, data: str) -> Press:
        """Send any data from this message, whether a button carries it or not."""
        with self.world:
            press = Press(str(self.world.new_id()), self, message, data, time.time())
            self.world.unanswered[press.id] = press
            self.seen = True
            gone = {"chat": message.chat_json(), "message_id": message.id, "date": 0}
            query = {
                "id": press.id,
                "from": self.to_json(),
                "message": gone if message.deleted else message.to_json(),
                "chat_instance": str(message.posted_in["id"]),
                "data": data,
            }
            press.update_id = self.world.updates.add("callback_query", query, queue=self.id)
            return press

    def follow(self, url: str) -> Message:
        """Open a t.me link to the bot and press Start."""
        if not self.world.is_start_link(url):
            raise ValueError(f"Not a link that starts the bot: {url}")
        payload = parse_qs(urlsplit(url).query).get("start", [""])[0]
        return self.say(self.chat, f"/start {payload}")

    def rename(self, first_name: str, last_name: str | None = None) -> None:
        with self.world:
            self.first_name, self.last_name = first_name, last_name

    def block(self) -> None:
        self._set_blocked(True)

    def unblock(self) -> None:
        self._set_blocked(False)

    def delete_account(self) -> None:
        with self.world:
            self.deleted, self.username = True, None
            self.rename("")

    def join(self, group: Group) -> None:
        if group.status(self) == "kicked":
            raise ValueError(f"{self.name} is banned from {group.title}: unban or admit them")
        group.admit(self, by=self)

    def leave(self, group: Group, *, announced: bool = True) -> None:
        """Large groups do not always announce it."""
        group.remove(self, by=self, announced=announced)

    def _set_blocked(self, blocked: bool) -> None:
        with self.world:
            if blocked != self.blocked:
                self.blocked = blocked
                old, new = ("member", "kicked") if blocked else ("kicked", "member")
                self.chat.report_status("my_chat_member", self.world.bot, old, new, self)
