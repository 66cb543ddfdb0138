"""What a handler is given: a command or a press, with who sent it and where."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _
from telegram import Chat, Message, MessageEntity, User

from games.models import Game, Group, Player, Seat
from games.models.loaded_game import LoadedGame
from games.refused import Refused
from games.services.actions.checks import (
    Seen,
    require_live,
    require_welcome_in_private,
    unknown_button,
)
from games.services.people.players import live_games_of, remember_player
from games.wording.names import readable
from telegram_bot.handlers import which_game
from telegram_bot.outbox import chats
from telegram_bot.outbox.known_admins import AdminList
from telegram_bot.outbox.lookups.findings import NOTHING_YET, Findings, NeedsAdmins
from telegram_bot.outbox.messages.replies import say
from telegram_bot.screens.languages import group_language, player_language, spoken
from telegram_bot.screens.markup import BUTTON_DATA, Screen


@dataclass(frozen=True)
class Answer:
    """The private answer to a press: a brief toast or, with `alert`, a pop-up."""

    text: str
    alert: bool = False
    # A start link, which takes the presser to their private chat in place of the text.
    url: str | None = None
    # Nothing was stored.
    is_refusal: bool = False


def player_for(user: User) -> Player:
    return remember_player(
        telegram_id=user.id,
        name=user.full_name,
        username=user.username or "",
        language=user.language_code or "",
    )


def topic_of(message: Message) -> int:
    # Replies in ordinary supergroups carry a thread id too.
    return (message.message_thread_id or 0) if message.is_topic_message else 0


def author_of(message: Message) -> User | None:
    """None for anonymous admins and channels, which post through a stand-in account."""
    user = message.from_user
    return None if message.sender_chat or user is None or user.is_bot else user


class Request:
    chat: Chat
    topic: int
    user: User | None
    findings: Findings

    @property
    def is_private(self) -> bool:
        return self.chat.id > 0

    @cached_property
    def player(self) -> Player:
        if self.user is None:
            raise Refused(_("I cannot tell who you are. Use the buttons, or post as yourself."))
        return player_for(self.user)

    @property
    def player_if_known(self) -> Player | None:
        return self.player if self.user else None

    @cached_property
    def group(self) -> Group:
        title = readable(self.chat.effective_name or "")[:255] or "Avalon"
        seen = {"title": title, "is_forum": bool(self.chat.is_forum)}
        group = chats.find_group(self.chat.id)
        if group is None:
            new = {**seen, "is_private": self.is_private}
            return Group.objects.get_or_create(chat_id=self.chat.id, defaults=new)[0]
        if group.chat_id == self.chat.id and (group.title, group.is_forum) != (*seen.values(),):
            group.title, group.is_forum = title, bool(self.chat.is_forum)
            group.save(update_fields=list(seen))
        return group

    @property
    def games_here(self) -> list[Game]:
        return which_game.games_in(self.group, self.chat, self.topic)

    def admins_of(self, group: Group) -> AdminList:
        """For a request, perhaps a private one, that is about this group."""
        return self._admins_in(group.chat)

    def _admins_in(self, chat_id: int) -> AdminList:
        admins = self.findings.admins
        if admins is None or admins.chat_id != chat_id:
            raise NeedsAdmins(chat_id)
        if not admins.is_known:
            raise Refused(_("Telegram did not tell me who the admins are. Please try again."))
        return admins

    def user_language(self) -> str:
        if self.user is None:
            return settings.LANGUAGE_CODE
        chosen = Player.objects.filter(telegram_id=self.user.id).first()
        if chosen and (chosen.language or not self.user.language_code):
            return player_language(chosen)
        return spoken(self.user.language_code) or settings.LANGUAGE_CODE


class Command(Request):
    def __init__(
        self, message: Message, findings: Findings = NOTHING_YET, chosen_id: int | None = None
    ) -> None:
        self.message, self.chat, self.topic = message, message.chat, topic_of(message)
        self.user = author_of(message)
        head, *rest = (message.text or "/").split(maxsplit=1)
        self.name, _at, self.addressee = head[1:].lower().partition("@")
        self.argument = "".join(rest).strip()
        self.findings, self._chosen_id = findings, chosen_id
        # See registry.CommandEntry.
        self.any_game = False

    @property
    def admins(self) -> AdminList:
        return AdminList(self.chat.id) if self.is_private else self._admins_in(self.chat.id)

    @property
    def is_admin(self) -> bool:
        if self.user is None:
            return self.message.sender_chat == self.chat
        if self.is_private and (loaded := vars(self).get("live_game")) and not loaded.is_solo:
            # They are the admin of this chat, not of the game's.
            return False
        return self.admins.includes(self.user.id)

    def is_playing_at(self, loaded: LoadedGame) -> bool:
        """An anonymous sender counts as playing, unless we see all who it may be and none is."""
        if self.user:
            return loaded.has_sat(self.player)
        sitters = filter(None, (seat.player.telegram_id for seat in loaded.stints))
        return not self.admins.anonymous or any(map(self.admins.is_anonymous, sitters))

    @property
    def replied_to(self) -> User | None:
        original = self.message.reply_to_message
        # In a topic, a message that replies to nothing points at the topic's first message.
        return author_of(original) if original and not original.forum_topic_created else None

    @property
    def mention(self) -> tuple[User | None, str]:
        """Someone with no username who is mentioned first, and the rest of the argument."""
        for entity, text in self.message.parse_entities([MessageEntity.TEXT_MENTION]).items():
            if self.argument.startswith(text):
                return entity.user, self.argument.removeprefix(text).strip()
        return None, self.argument

    @cached_property
    def _games_meant(self) -> list[Game]:
        original, user = self.message.reply_to_message, self.user
        if self.is_private and user:
            return which_game.in_private(
                user, original, any_game=self.any_game, chosen_id=self._chosen_id
            )
        return which_game.in_group(self.games_here, self.name, original, user)

    @cached_property
    def live_game(self) -> LoadedGame | None:
        """The one game that this is about, locked. It is saved when the handler returns."""
        return LoadedGame.lock(self._games_meant[0].pk) if len(self._games_meant) == 1 else None

    @property
    def loaded(self) -> LoadedGame:
        if self.live_game:
            return self.live_game
        if len(self._games_meant) > 1:
            raise Refused(
                _("Several games are on here. Send that as a reply to one game's newest message.")
            )
        if self.is_private and self.any_game:
            for loaded in LoadedGame.read_all(live_games_of(self.player)):
                require_welcome_in_private(loaded, self.player)
            raise Refused(
                _("You are in no game. Send /newgame in a group, or here to play computers.")
            )
        if self.is_private:
            raise Refused(_("That is for the group where you play. /games lists your games."))
        raise Refused(_("No game is on here. Send /newgame to open one."))

    def language(self) -> str:
        group = None if self.is_private else chats.find_group(self.chat.id)
        if group:
            return group_language(group)
        return self.user_language() if self.is_private else settings.LANGUAGE_CODE

    def reply(self, screen: Screen | str) -> None:
        """A string is HTML."""
        say(self.chat.id, Screen(screen) if isinstance(screen, str) else screen, topic=self.topic)


class Press(Request):
    user: User

    def __init__(
        self,
        query_id: str,
        user: User,
        data: str,
        chat: Chat,
        message_id: int = 0,
        topic: int = 0,
        keyboard: Sequence[Sequence[dict[str, Any]]] = (),
        *,
        is_tap: bool = False,
        findings: Findings = NOTHING_YET,
    ) -> None:
        self.findings = findings
        # It was made at the table, and has no message.
        self.is_tap = is_tap
        self.query_id, self.user = query_id, user
        self._data, self._keyboard = data, keyboard
        self.chat, self.message_id, self.topic = chat, message_id, topic
        fields = BUTTON_DATA.fullmatch(data)
        parts = fields.groups("") if fields else ("", "0", "", "0", "")
        self.action, game, edition, step, self.value = parts
        self.game_id, self.seen = int(game), Seen(edition, int(step))
        # The game that the button names, locked by the dispatcher, which also saves it.
        self.named_game: LoadedGame | None = None

    def to_stored(self) -> str:
        """Without the message's other buttons, which could give a role away."""
        fields = {
            "query_id": self.query_id,
            "user": self.user.to_dict(),
            "data": self._data,
            "chat": self.chat.to_dict(),
            "message_id": self.message_id,
            "topic": self.topic,
            "keyboard": [[{"callback_data": self._data}]] * self.is_of_a_real_button,
        }
        return json.dumps(fields)

    @classmethod
    def from_stored(cls, stored: str, findings: Findings = NOTHING_YET) -> "Press":
        fields = json.loads(stored)
        fields |= {"user": User.de_json(fields["user"]), "chat": Chat.de_json(fields["chat"])}
        return cls(**fields, findings=findings)

    @property
    def place(self) -> tuple[int, int]:
        return self.chat.id, self.topic

    @property
    def is_admin(self) -> bool:
        """Of the group of the game that it names, or else of the one that it was pressed in."""
        group = self.named_game.game.group if self.named_game else self.group
        if group is None or group.is_private or not (self.is_private or group == self.group):
            return False
        return self.admins_of(group).includes(self.user.id)

    def is_playing_at(self, loaded: LoadedGame) -> bool:
        return loaded.has_sat(self.player)

    @property
    def loaded(self) -> LoadedGame:
        """The live game that it names. Outside its own chat, only its players may act on it."""
        loaded = self.named_game
        group = loaded.game.group if loaded else None
        if loaded is None or group is None:
            raise unknown_button()
        require_live(loaded, self.seen)
        if self.chat.id not in (group.chat_id, group.former_chat_id):
            require_welcome_in_private(loaded, self.seated_player)
        return loaded

    @property
    def seat(self) -> Seat | None:
        return self.named_game.seat_of_user(self.user.id) if self.named_game else None

    @property
    def seated_player(self) -> Player | None:
        """The presser, if they sit in the game. Unlike `player`, it takes no query."""
        return seat.player if (seat := self.seat) else None

    @property
    def number(self) -> int:
        if not (self.value.isdigit() and len(self.value) < 16):
            raise unknown_button()
        return int(self.value)

    @property
    def yes(self) -> bool:
        if self.value not in ("0", "1"):
            raise unknown_button()
        return self.value == "1"

    def language(self) -> str:
        if (player := self.seated_player) is None:
            return self.user_language()
        return player.language or spoken(self.user.language_code) or player_language(player)

    def buttons_language(self) -> str:
        """That of the chat in which the button was pressed."""
        if self.is_private:
            return self.language()
        group = self.named_game.game.group if self.named_game else None
        return group_language(group or self.group)

    @property
    def is_of_a_real_button(self) -> bool:
        """Any data can be sent from any message of ours."""
        buttons = (button for row in self._keyboard for button in row)
        return any(button.get("callback_data") == self._data for button in buttons)

    def replace_message(self, screen: Screen) -> None:
        if not self.is_tap:
            say(self.chat.id, screen, replacing=self.message_id)
