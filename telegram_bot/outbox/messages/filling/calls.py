"""Calls in private. One that waits for the morning is dropped if its reason has gone by then."""

from abc import abstractmethod
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone, translation
from telegram import Bot

from games.facts.gathering import lobby_facts
from games.facts.public import LobbyFacts
from games.models import Game, Group, Player, Status
from games.models.loaded_game import LoadedGame
from games.services.people.nights import morning_of
from games.waiting import requests
from telegram_bot.models import Delivery, Priority
from telegram_bot.outbox.calls import ApiCall, SendScreen
from telegram_bot.outbox.lookups import admission
from telegram_bot.outbox.lookups.members import ChatStanding, ask_about
from telegram_bot.outbox.messages.game.base import AboutGame
from telegram_bot.outbox.messages.game.private import step_link
from telegram_bot.outbox.queuing import queue
from telegram_bot.screens.filling import calls
from telegram_bot.screens.languages import player_language
from telegram_bot.screens.markup import Screen

# A crowd is called at this pace, so that other games' prompts never wait behind all of it.
BETWEEN_CALLS = timedelta(seconds=0.2)


class CallToTable(AboutGame, frozen=True):
    # How many are called before this one.
    place: int = 0

    @abstractmethod
    def is_for(self, loaded: LoadedGame, player: Player) -> bool: ...

    @abstractmethod
    def screen(
        self, loaded: LoadedGame, player: Player, lobby: LobbyFacts, link: str | None
    ) -> Screen: ...

    def held_until(self, loaded: LoadedGame, player: Player) -> datetime | None:
        return morning_of(player, loaded.game.group)

    def arrived(self, game: Game, player: Player, drawn_at: datetime) -> None:
        """Runs in the transaction that records the outcome."""

    def in_turn(self, chat_id: int, first_at: datetime) -> Delivery:
        return self.to(chat_id, Priority.UNASKED, due_at=first_at + self.place * BETWEEN_CALLS)

    def prepare(self, chat_id: int) -> "SendCall | None":
        loaded, told = self.read()
        player = Player.objects.filter(telegram_id=chat_id).first()
        if player is None or not self.is_for(loaded, player):
            return None
        if morning := self.held_until(loaded, player):
            queue([self.in_turn(chat_id, morning)])
            return None
        link = step_link(loaded, told.message_id)
        with translation.override(player_language(player)):
            screen = self.screen(loaded, player, lobby_facts(loaded), link)
        assert loaded.game.group is not None
        return SendCall(
            chat_id, screen, self, loaded.game, loaded.game.group, player, timezone.now()
        )


@dataclass(frozen=True)
class SendCall(ApiCall[ChatStanding]):
    """Telegram is asked first, since they may have been muted or have gone without our hearing."""

    screen: Screen
    call: CallToTable
    game: Game
    group: Group
    player: Player
    drawn_at: datetime

    async def make(self, bot: Bot) -> ChatStanding:
        [said] = (await ask_about(bot, self.group.chat, [self.chat_id])).values()
        standing = said.in_group(has_anonymous_admins=self.group.has_anonymous_admins)
        if standing is ChatStanding.WELCOME:
            await SendScreen(self.chat_id, self.screen).make(bot)
        return standing

    def succeeded(self, result: ChatStanding) -> None:
        if result is ChatStanding.WELCOME:
            self.call.arrived(self.game, self.player, self.drawn_at)
        else:
            is_muted = result is ChatStanding.MUTED
            admission.turn_away(self.group.chat, self.chat_id, is_only_muted=is_muted)


class GameCall(CallToTable, frozen=True):
    """For someone with a request, or of the last table. Whoever is both is called once."""

    tag = "game_call"
    # The id of the player whose lobby or seat it is.
    by: int = 0
    is_of_last_table: bool = False

    def is_for(self, loaded: LoadedGame, player: Player) -> bool:
        is_wanted = self.is_of_last_table or requests.to_tell(loaded.game, self.by, only=player)
        return bool(is_wanted) and requests.is_open_to(loaded, player)

    def screen(
        self, loaded: LoadedGame, player: Player, lobby: LobbyFacts, link: str | None
    ) -> Screen:
        if self.is_of_last_table:
            return calls.last_table_screen(lobby, link)
        return calls.opening_screen(lobby, link, loaded.game.group_id or 0)

    def arrived(self, game: Game, player: Player, drawn_at: datetime) -> None:
        requests.note_told(game, player, self.by, drawn_at)


class YouAreSeated(CallToTable, frozen=True):
    tag = "seated"

    def is_for(self, loaded: LoadedGame, player: Player) -> bool:
        return loaded.game.status == Status.LOBBY and loaded.has_sat(player)

    def held_until(self, loaded: LoadedGame, player: Player) -> datetime | None:
        """Whoever may be dealt in as things stand asked only minutes ago, and is awake."""
        is_awake = all(seat.is_ready for seat in loaded.seats if seat.player == player)
        is_urgent = is_awake and loaded.game.starts_at is None
        return None if is_urgent else morning_of(player, loaded.game.group)

    def screen(
        self, loaded: LoadedGame, player: Player, lobby: LobbyFacts, link: str | None
    ) -> Screen:
        return calls.seated_screen(lobby, lobby.game.seat_of(player.pk), link)


class AreYouReady(CallToTable, frozen=True):
    tag = "ready_check"

    def is_for(self, loaded: LoadedGame, player: Player) -> bool:
        seat = loaded.seat_of(player)
        return seat is not None and not seat.is_ready and loaded.game.ready_until is not None

    def held_until(self, loaded: LoadedGame, player: Player) -> None:
        """They joined for this hour, whatever it is."""

    def screen(
        self, loaded: LoadedGame, player: Player, lobby: LobbyFacts, link: str | None
    ) -> Screen:
        return calls.ready_check_screen(lobby, lobby.game.seat_of(player.pk), link)
