"""The game as a picture: when it ends, and whenever someone asks for its history."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

from django.utils import translation
from msgspec.structs import replace
from telegram import Bot, Message

from games.facts.gathering import game_facts
from games.facts.public import GameFacts
from games.models import Player, Status
from games.rules.view import PlayerView, SpectatorView, View
from telegram_bot.client.errors import Failure
from telegram_bot.models import Priority
from telegram_bot.outbox.calls import ApiCall, SendScreen
from telegram_bot.outbox.chats import place_of
from telegram_bot.outbox.messages.game.base import AboutGame
from telegram_bot.outbox.queuing import REPLY_LIFETIME, queue
from telegram_bot.screens.game.history import history_screen, numbered_names
from telegram_bot.screens.languages import group_language, player_language
from telegram_bot.screens.markup import Screen, paragraphs
from telegram_bot.screens.seat.history import private_history_screen

# However many pictures are asked for, they take one core and hold up only each other.
_drawing_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="drawing")


class FinalPicture(AboutGame, frozen=True):
    tag = "picture"

    def prepare(self, chat_id: int) -> "SendPicture":
        loaded, _told = self.read()
        assert loaded.game.group is not None
        (chat_id, topic), game = place_of(loaded.game), game_facts(loaded)
        return SendPicture(
            chat_id,
            view=loaded.view(),
            game=game,
            language=group_language(loaded.game.group),
            caption=lambda undrawn: Screen(paragraphs(numbered_names(game.names, undrawn))),
            topic=topic,
            silent=True,
        )


class GroupHistory(AboutGame, frozen=True):
    tag = "history"
    topic: int = 0
    # The picture was refused.
    in_words: bool = False

    def subject(self) -> str:
        return f"{self.game_id}:{self.topic}"

    def prepare(self, chat_id: int) -> "SendPicture | SendScreen":
        loaded, _told = self.read()
        assert loaded.game.group is not None
        view, game, language = loaded.view(), game_facts(loaded), group_language(loaded.game.group)
        write = partial(history_screen, view, game)
        if self.in_words:
            with translation.override(language):
                return SendScreen(chat_id, write(None), topic=self.topic, silent=True)
        return SendPicture(
            chat_id,
            view=view,
            game=game,
            language=language,
            caption=write,
            topic=self.topic,
            silent=True,
            instead=replace(self, in_words=True),
        )


class PrivateHistory(AboutGame, frozen=True):
    """A seat's own view for whoever holds it by then, and the spectator's for anyone else.

    It is discreet, since nothing in the group may show that someone is studying.
    """

    tag = "own_history"
    in_words: bool = False

    def prepare(self, chat_id: int) -> "SendPicture | SendScreen | None":
        player = Player.objects.filter(telegram_id=chat_id).first()
        if player is None:
            return None
        loaded, _told = self.read()
        seat = loaded.seat_of(player) if loaded.is_playing else None
        seat = None if seat and seat.is_barred else seat
        view: PlayerView | SpectatorView = loaded.view(seat) if seat else loaded.view()
        game, language, secret = game_facts(loaded), player_language(player), seat is not None
        write = partial(private_history_screen, view, game)
        if self.in_words:
            with translation.override(language):
                return SendScreen(chat_id, write(None), secret=secret, discreet=True)
        return SendPicture(
            chat_id,
            view=view,
            game=game,
            language=language,
            caption=write,
            secret=secret,
            discreet=True,
            instead=replace(self, in_words=True),
        )


def send_history(history: GroupHistory | PrivateHistory, chat_id: int) -> None:
    """Requests that wait together are answered by one picture."""
    queue([history.to(chat_id, Priority.REPLY, lifetime=REPLY_LIFETIME)])


@dataclass(frozen=True, kw_only=True)
class SendPicture(ApiCall[Message]):
    view: View
    game: GameFacts
    language: str
    # It is given the seats whose names cannot be drawn.
    caption: Callable[[Sequence[int]], Screen]
    topic: int = 0
    # It cannot be forwarded or saved.
    secret: bool = False
    silent: bool = False
    # What to send if the picture is refused.
    instead: GroupHistory | PrivateHistory | None = None

    async def make(self, bot: Bot) -> Message:
        png, caption = await asyncio.wrap_future(_drawing_thread.submit(self._draw))
        return await bot.send_photo(
            self.chat_id,
            png,
            caption or None,
            parse_mode="HTML",
            message_thread_id=self.topic or None,
            protect_content=self.secret or None,
            disable_notification=self.silent or None,
        )

    def failed(self, failure: Failure) -> None:
        if failure is Failure.REFUSED and self.instead:
            send_history(self.instead, self.chat_id)

    def _draw(self) -> tuple[bytes, str]:
        # Pillow and its fonts are loaded only once a picture is wanted.
        from games.drawing.picture.grid_picture import grid_picture, undrawn_seats

        game = self.game
        with translation.override(self.language):
            png = grid_picture(self.view, game.stints, abandoned=game.status == Status.ABANDONED)
            return png, self.caption(undrawn_seats(game.names)).text
