"""Messages for one player. They are drawn at the last moment, so no secret is ever stored."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from django.utils import timezone, translation
from telegram import Message

from games.facts.gathering import game_facts
from games.models import Game, Player, Seat, Status
from games.models.loaded_game import LoadedGame
from games.rules.board import SECRET_PHASES
from games.services import clock
from games.services.people.players import live_games_of
from telegram_bot.models import Learned, Priority, ToldSoFar
from telegram_bot.outbox.calls import SendScreen
from telegram_bot.outbox.chats import place_of
from telegram_bot.outbox.messages.game.base import AboutGame
from telegram_bot.outbox.queuing import OncePerChat, queue
from telegram_bot.screens.languages import player_language
from telegram_bot.screens.links import message_link
from telegram_bot.screens.markup import Screen
from telegram_bot.screens.miniapp.buttons import with_table
from telegram_bot.screens.seat.games import ListedGame, games_screen
from telegram_bot.screens.seat.secrets import news_screen, role_screen


class ForSeat(AboutGame, frozen=True):
    """The one way that a seat's secrets are sent: to its present holder, unforwardable."""

    # Who gets one is a secret in every phase.
    is_always_discreet: ClassVar[bool] = False

    @abstractmethod
    def screen(self, loaded: LoadedGame, seat: Seat, told: ToldSoFar) -> Screen | None: ...

    def prepare(self, chat_id: int) -> "SendToSeat | None":
        loaded, told = self.read()
        seat = loaded.seat_of_user(chat_id)
        if seat is None or not loaded.is_playing:
            return None
        with translation.override(player_language(seat.player)):
            screen = self.screen(loaded, seat, told)
        if screen is None:
            return None
        silent = clock.sleeps_at(loaded, seat, timezone.now())
        discreet = self.is_always_discreet or loaded.board.phase in SECRET_PHASES
        return SendToSeat(
            chat_id, screen, self, seat, secret=True, silent=silent, discreet=discreet
        )

    def arrived(self, seat: Seat, *, discreet: bool) -> None:
        if not seat.player.reachable and not discreet:
            Player.objects.filter(pk=seat.player_id).update(reachable=True)


@dataclass(frozen=True)
class SendToSeat(SendScreen):
    message: ForSeat
    seat: Seat

    def succeeded(self, result: Message) -> None:
        self.message.arrived(self.seat, discreet=self.discreet)


def step_link(loaded: LoadedGame, message_id: int | None) -> str | None:
    return message_link(*place_of(loaded.game), message_id)


class YourRole(ForSeat, frozen=True):
    tag = "role"

    def screen(self, loaded: LoadedGame, seat: Seat, told: ToldSoFar) -> Screen | None:
        return None if seat.is_barred else role_screen(loaded.view(seat), game_facts(loaded))


def send_roles(player: Player, *, only: Game | None = None) -> int:
    """Queue the role for each of the player's games. Returns how many there are."""
    seats = player.seats.filter(until_step=None, is_barred=False, game__status=Status.PLAYING)
    games = list((seats.filter(game=only) if only else seats).values_list("game", flat=True))
    if player.telegram_id:
        queue(YourRole(pk).to(player.telegram_id, Priority.STEP) for pk in games)
    return len(games)


class YouLearned(ForSeat, frozen=True):
    tag = "news"
    is_always_discreet = True
    since: Learned

    def subject(self) -> None:
        """Each tells what is new since another moment."""

    def screen(self, loaded: LoadedGame, seat: Seat, told: ToldSoFar) -> Screen | None:
        if seat.is_barred:
            return None
        insights, swapped = self.since
        view, game = loaded.view(seat), game_facts(loaded)
        return news_screen(view, game, insights_told=insights, swapped=bool(swapped))


class YourGames(OncePerChat, frozen=True):
    tag = "games"

    def prepare(self, chat_id: int) -> SendScreen | None:
        player = Player.objects.filter(telegram_id=chat_id).first()
        if player is None:
            return None
        loaded_games = LoadedGame.read_all(live_games_of(player))
        told = ToldSoFar.objects.filter(pk__in=[loaded.game.pk for loaded in loaded_games])
        messages = dict(told.values_list("pk", "message_id"))
        listed = [
            ListedGame(
                game_facts(loaded),
                loaded.view(seat) if loaded.is_playing else None,
                step_link(loaded, messages.get(loaded.game.pk)),
            )
            for loaded in loaded_games
            if (seat := loaded.seat_of(player))
        ]
        with translation.override(player_language(player)):
            screen = games_screen(listed)
            if listed:
                screen = with_table(screen, listed[0].game.id if len(listed) == 1 else None)
        return SendScreen(chat_id, screen, secret=True)
