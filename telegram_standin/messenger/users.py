"""A person with a Telegram client."""

import html
import time
import zlib
from typing import Any
from urllib.parse import parse_qs, urlsplit

from telegram_standin.messenger.chats import Chat, PrivateChat
from telegram_standin.messenger.groups import Group, Topic
from telegram_standin.messenger.hub import Profile
from telegram_standin.messenger.messages import Message, Venue
from telegram_standin.messenger.mini_apps import Launch, init_data_of
from telegram_standin.messenger.presses import Press
from telegram_standin.messenger.world import World
from telegram_standin.protocol.markup import parse_plain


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
                if not chat.may_post(self):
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
            raise ValueError(f"{button.text!r} is a link: use follow(its url), or open_app")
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

    def init_data(self, **fields: object) -> str:
        """Signed as of now. Fields such as `start_param` and `auth_date` are added or replaced."""
        return init_data_of(self, self.world.token, fields)

    def open_app(self, message: Message, label: str) -> Launch:
        """Press a `web_app` button, or a link to the main Mini App."""
        button = message.button(label)
        if button.web_app:
            return self.open_app_at(button.web_app.url)
        return self.follow_to_app(button.url or "", message.chat)

    def open_menu_app(self) -> Launch:
        if (web_app := self.world.menu_button(self.id).get("web_app")) is None:
            raise ValueError("The menu button opens no Mini App")
        return self.open_app_at(web_app["url"])

    def open_app_at(self, url: str) -> Launch:
        """As from a button in the private chat."""
        return Launch(url, self.init_data(query_id=f"AA{self.world.new_id()}"))

    def follow_to_app(self, url: str, chat: Venue) -> Launch:
        """Open t.me/BOT?startapp=X from a chat. That does not start the bot."""
        if not self.world.is_app_link(url):
            raise ValueError(f"Not a link to the bot's Mini App: {url}")
        if self.world.main_web_app is None:
            raise ValueError("The bot has no main Mini App")
        start_param = parse_qs(urlsplit(url).query).get("startapp", [None])[0]
        init_data = self.init_data(
            # Not the chat's id: it tells one chat from another, and no more.
            chat_instance=zlib.crc32(str(chat.id).encode()),
            chat_type="sender" if chat is self.chat else chat.to_json()["type"],
            start_param=start_param,
        )
        return Launch(self.world.main_web_app, init_data, start_param)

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
