"""A group and its topics, and everything that its admins can do to the bot and the members."""

from __future__ import annotations

import re
import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import Literal

from telegram_standin.messenger.chats import Chat, Transcript
from telegram_standin.messenger.hub import Hub, Profile
from telegram_standin.messenger.messages import Message
from telegram_standin.protocol.errors import (
    ApiError,
    Json,
    bad_request,
    forbidden,
    too_many_requests,
)
from telegram_standin.protocol.markup import Formatted
from telegram_standin.protocol.membership import ABSENT, ADMINS, LEFT_MUTED, LIMITED, member_json

UpgradeSign = Literal["to", "from", "added", "error"]
_SUPERGROUP_IDS = -1_000_000_000_000
_LARGE_ABOVE = 50
_COMMAND = re.compile(r"/\w+(?:@(\w+))?")


class Group(Chat):
    def __init__(
        self,
        hub: Hub,
        title: str,
        *,
        supergroup: bool,
        forum: bool,
        on_upgrade: Callable[[Chat], None],
    ) -> None:
        self.supergroup = supergroup or forum
        super().__init__(hub, (_SUPERGROUP_IDS if self.supergroup else 0) - hub.new_id())
        self.title = title
        self.forum = forum
        self.statuses: dict[Profile, str] = {}
        self.topics: dict[int, Topic] = {}
        self.old_id: int | None = None
        self.deleted = False
        self.writable = True
        self.allows_photos = True
        # Telegram promises getChatMember only to admins. True breaks it for other bots.
        self.hides_members = False
        # Its default permissions let only admins post. No status changes, and no update is sent.
        self.mutes_everyone = False
        self.anonymous_admins: set[Profile] = set()
        self.username: str | None = None
        # As if it had more members than are listed.
        self.large = False
        # Whether the bot was the last bot to post before this history began.
        self.greeted = False
        self._on_upgrade = on_upgrade
        self._slow_seconds = 0.0
        self._held_signs: list[Callable[[], None] | None] = []
        if forum:
            # Id 1 belongs to the General topic, so no other topic may get it.
            self._add_service({"supergroup_chat_created": True})

    def __repr__(self) -> str:
        return f"<Group {self.title} {self.id}>"

    def to_json(self) -> Json:
        forum = {"is_forum": True} if self.forum else {}
        public = {"username": self.username} if self.username else {}
        return {"id": self.id, "type": self.type, "title": self.title, **forum, **public}

    def describe_member(self, user: Profile, status: str) -> Json:
        return member_json(user.to_json(), status, anonymous=user in self.anonymous_admins)

    @property
    def type(self) -> str:
        return "supergroup" if self.supergroup else "group"

    @property
    def members(self) -> list[Profile]:
        """The people in the group."""
        statuses = list(self.statuses.items())
        return [user for user, status in statuses if status not in ABSENT and not user.is_bot]

    @property
    def owner(self) -> Profile:
        """Who acts when a change names nobody."""
        people = self.members or [self.hub.anonymous_admin]
        return next((user for user in people if self.status(user) in ADMINS), people[0])

    @property
    def bot_is_admin(self) -> bool:
        return self.status(self.hub.bot) in ADMINS

    def status(self, user: Profile) -> str:
        return self.statuses.get(user, "left")

    def status_shown_to_bot(self, user: Profile) -> str:
        status = self.status(user)
        hidden = status in ADMINS and user in self.anonymous_admins and not self.bot_is_admin
        return "left" if hidden else status

    def set_status(
        self, user: Profile, status: str, by: Profile | None = None, *, announced: bool = True
    ) -> None:
        """Make a user or the bot creator, administrator, member, restricted, left or kicked."""
        with self.hub:
            by, old = by or self.owner, self.status(user)
            if status == old:
                return
            large = self.large or len(self.members) > _LARGE_ABOVE
            if announced and not large and status in ABSENT and old not in ABSENT:
                note = f"{user.name} left" if by is user else f"{by.name} removed {user.name}"
                self.announce(by, note, {"left_chat_member": user.to_json()})
            self.statuses[user] = status
            if user is self.hub.bot:
                self.report_status("my_chat_member", user, old, status, by)
            elif self.bot_is_admin:
                self.report_status("chat_member", user, old, status, by)
            if announced and old in ABSENT and status not in ABSENT:
                self.announce(by, f"{user.name} joined", {"new_chat_members": [user.to_json()]})

    def remove(
        self,
        user: Profile,
        by: Profile | None = None,
        *,
        anonymously: bool = False,
        announced: bool = True,
    ) -> None:
        """Put someone out, free to join again."""
        status = LEFT_MUTED if self.status(user) == "restricted" else "left"
        self.set_status(user, status, self._acting(by, anonymously), announced=announced)

    def ban(self, user: Profile, by: Profile | None = None, *, anonymously: bool = False) -> None:
        self.set_status(user, "kicked", self._acting(by, anonymously))

    def unban(self, user: Profile, by: Profile | None = None) -> None:
        self.set_status(user, "left", by)

    def mute(self, user: Profile, by: Profile | None = None) -> None:
        self.set_status(user, LEFT_MUTED if self.status(user) in ABSENT else "restricted", by)

    def limit(self, user: Profile, by: Profile | None = None) -> None:
        """Restrict a member to text."""
        self.set_status(user, LIMITED, by)

    def may_post(self, user: Profile) -> bool:
        if self.mutes_everyone:
            return self.status(user) in ADMINS
        return self.status(user) not in {"restricted", "kicked", LEFT_MUTED}

    def admit(self, user: Profile, by: Profile | None = None) -> None:
        """Add someone, which also lifts a ban."""
        self.set_status(user, "restricted" if self.status(user) == LEFT_MUTED else "member", by)

    def make_anonymous(self, admin: Profile) -> None:
        if self.status(admin) not in ADMINS:
            raise ValueError(f"{admin.name} is no admin, so cannot be anonymous")
        self.anonymous_admins.add(admin)

    def _acting(self, by: Profile | None, anonymously: bool) -> Profile:
        by = by or self.owner
        if not anonymously:
            return by
        self.make_anonymous(by)
        return self.hub.anonymous_admin

    def add_bot(self, by: Profile | None = None) -> None:
        self.set_status(self.hub.bot, "member", by)

    unmute_bot = demote_bot = add_bot

    def remove_bot(self, by: Profile | None = None) -> None:
        self.set_status(self.hub.bot, "kicked", by)

    def mute_bot(self, by: Profile | None = None) -> None:
        self.set_status(self.hub.bot, "restricted", by)

    def promote_bot(self, by: Profile | None = None) -> None:
        self.set_status(self.hub.bot, "administrator", by)

    def slow_mode(self, seconds: float) -> None:
        """One message in so many seconds, unless the bot is an admin. 0 ends it."""
        self._slow_seconds = seconds

    def rename(self, title: str) -> None:
        with self.hub:
            self.title = title
            self.announce(self.owner, f"The group is now {title}", {"new_chat_title": title})

    def delete(self) -> None:
        self.deleted = True

    def create_topic(self, name: str, by: Profile | None = None) -> Topic:
        if not self.forum:
            raise ValueError("Only a forum has topics: pass forum=True")
        with self.hub:
            return Topic(self, name, by or self.owner)

    def switch_topics(self, *, on: bool) -> None:
        """The bot is not told, but `is_forum` comes or goes. Old topics return with it."""
        if not self.supergroup:
            raise ValueError("Only a supergroup can have topics: upgrade it first")
        with self.hub:
            self.forum = on

    def upgrade(self, order: Iterable[UpgradeSign] = ("added", "to", "from")) -> None:
        """Become a supergroup with a new id. Signs after "error" wait until a send meets it."""
        if self.supergroup:
            raise ValueError("This is a supergroup already")
        with self.hub:
            self.old_id, new_id = self.id, _SUPERGROUP_IDS - self.hub.new_id()
            farewell = self._add_service({"migrate_to_chat_id": new_id})
            self.id, self.supergroup, self.by_id, self.pinned_ids = new_id, True, {}, set()
            self._on_upgrade(self)
            arrival = self._add_service({"migrate_from_chat_id": self.old_id})
            signs: dict[UpgradeSign, Callable[[], None] | None] = {
                "to": partial(self.tell_bot, farewell),
                "from": partial(self.tell_bot, arrival),
                "added": self._report_bot_as_added,
                "error": None,
            }
            self._held_signs = [signs[name] for name in order]
            self._release_signs()

    def _report_bot_as_added(self) -> None:
        bot = self.hub.bot
        if (status := self.status(bot)) not in ABSENT:
            self.report_status("my_chat_member", bot, "left", status, self.owner)

    def _add_service(self, service: Json) -> Message:
        return self.add(Message(self, self.owner, Formatted(""), service=service))

    def _release_signs(self) -> None:
        while self._held_signs and (sign := self._held_signs.pop(0)):
            sign()

    def upgraded_error(self) -> ApiError:
        self._release_signs()
        return bad_request(
            "group chat was upgraded to a supergroup chat", migrate_to_chat_id=self.id
        )

    def check_access(self) -> None:
        if self.deleted:
            raise forbidden("the group chat was deleted")
        match self.statuses.get(self.hub.bot):
            case None:
                raise bad_request("chat not found")
            case "kicked":
                raise forbidden(f"bot was kicked from the {self.type} chat")
            case "left":
                raise forbidden(f"bot is not a member of the {self.type} chat")

    def check_bot_may_post(self, what: str) -> None:
        if not self.writable:
            raise bad_request("have no write access to the chat")
        is_forbidden = what == "photos" and not self.allows_photos
        if is_forbidden or not self.may_post(self.hub.bot):
            raise bad_request(f"not enough rights to send {what} to the chat")
        if self._slow_seconds and not self.bot_is_admin:
            sent = (each.time for each in reversed(self.history) if each.from_bot)
            if (wait := next(sent, 0) + self._slow_seconds - time.time()) > 0:
                raise too_many_requests(wait)

    def reaches_bot(self, message: Message) -> bool:
        bot = self.hub.bot
        if self.status(bot) in ABSENT:
            return False
        if not self.hub.privacy_mode or self.bot_is_admin or message.service:
            return True
        if message.reply_to and message.reply_to.from_bot:
            return True
        if not (command := _COMMAND.match(message.text)):
            return False
        if command[1]:
            return command[1].lower() == (bot.username or "").lower()
        bots = (
            each.sender
            for each in reversed(self.history)
            if each.sender.is_bot and not (each.sender_chat or each.service)
        )
        return next(bots, bot if self.greeted else None) is bot


class Topic(Transcript):
    def __init__(self, group: Group, name: str, by: Profile) -> None:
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

    def rename(self, name: str) -> None:
        """Its first message keeps the old name."""
        with self.group.hub:
            self.name = name
            service: Json = {"forum_topic_edited": {"name": name}}
            self.group.announce(self.group.owner, f"Topic renamed: {name}", service, self)

    def delete(self) -> None:
        """Its messages go with it, and the bot is not told."""
        with self.group.hub:
            del self.group.topics[self.id]
            for message in self.group.history:
                message.deleted |= message.topic is self

    def _become(self, state: str) -> None:
        with self.group.hub:
            self.closed = state == "closed"
            service: Json = {f"forum_topic_{state}": {}}
            self.group.announce(self.group.owner, f"{self.name} was {state}", service, self)
