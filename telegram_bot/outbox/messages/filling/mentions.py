"""Calls in the group. Each names no more people than Telegram notifies, and is tidied away."""

from dataclasses import dataclass

from django.utils import timezone, translation
from telegram import Message

from games.facts.gathering import game_facts, seat_facts
from games.models import Seat, Status
from games.models.loaded_game import LoadedGame
from games.services.people.nights import morning_of
from games.services.seating.ready_checks import TIME_TO_ANSWER
from games.waiting import requests
from telegram_bot.models import Priority
from telegram_bot.outbox.calls import SendScreen
from telegram_bot.outbox.chats import place_of
from telegram_bot.outbox.messages.game.base import AboutGame
from telegram_bot.outbox.messages.game.tidying import Tidy
from telegram_bot.outbox.queuing import queue
from telegram_bot.screens.filling.calls import last_table_mentions_screen, mentions_screen


class LobbyMentions(AboutGame, frozen=True):
    tag = "lobby_mention"
    # Rows of this lobby's seats, or of the game before it.
    seats: tuple[int, ...]

    def subject(self) -> str:
        return f"{self.game_id}:{self.seats[0]}"

    def prepare(self, chat_id: int) -> "SendLobbyMentions | None":
        loaded, _told = self.read()
        seats = Seat.objects.filter(pk__in=self.seats, player__is_forgotten=False)
        stored = seats.select_related("player").order_by("pk")
        named = [seat for seat in stored if _is_worth_naming(loaded, seat)]
        if loaded.game.status != Status.LOBBY or not named:
            return None
        draw = mentions_screen if named[0].game_id == self.game_id else last_table_mentions_screen
        with translation.override(loaded.group_language):
            screen = draw(game_facts(loaded), [seat_facts(loaded, seat) for seat in named])
        chat_id, topic = place_of(loaded.game)
        return SendLobbyMentions(chat_id, screen, self.game_id, topic=topic)


def _is_worth_naming(loaded: LoadedGame, seat: Seat) -> bool:
    is_seated = seat.game_id == loaded.game.pk
    if is_seated and loaded.game.ready_until:
        return not seat.is_ready
    is_awake = not morning_of(seat.player, loaded.game.group)
    return is_awake and (is_seated or requests.is_open_to(loaded, seat.player))


@dataclass(frozen=True)
class SendLobbyMentions(SendScreen):
    game_id: int

    def succeeded(self, result: Message) -> None:
        tidy = Tidy(result.message_id, self.game_id, (0, 0), self.topic)
        queue([tidy.to(self.chat_id, Priority.TIDYING, due_at=timezone.now() + TIME_TO_ANSWER)])
