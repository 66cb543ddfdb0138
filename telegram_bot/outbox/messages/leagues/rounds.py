"""News of rounds and their tables."""

from abc import abstractmethod
from dataclasses import dataclass

from django.db import transaction
from msgspec import field
from telegram import Message

from games.leagues.models import CheckIn, Round, RoundState
from games.leagues.services.rounds.deadlines import tables_needing_topics
from games.leagues.services.tables import round_tables
from games.models import Status
from telegram_bot.outbox.calls import EditScreen, SendScreen
from telegram_bot.outbox.messages.leagues.audience import in_language_of
from telegram_bot.outbox.messages.topics import CreateTopic
from telegram_bot.outbox.queuing import Outgoing
from telegram_bot.screens.leagues.rounds import (
    check_in_screen,
    draw_screen,
    hitch_screen,
    moved_screen,
    round_over_screen,
    seat_screen,
)
from telegram_bot.screens.markup import Screen


class AboutRound(Outgoing, frozen=True):
    round_id: int = field(name="of")

    def subject(self) -> object:
        return self.round_id


class RoundNews(AboutRound, frozen=True):
    @abstractmethod
    def screen(self, round: Round) -> Screen | None: ...

    def prepare(self, chat_id: int) -> SendScreen | None:
        round = Round.objects.filter(pk=self.round_id).first()
        with in_language_of(chat_id):
            screen = self.screen(round) if round else None
        return SendScreen(chat_id, screen) if screen else None


class RoundMoved(RoundNews, frozen=True):
    tag = "league_moved"

    def screen(self, round: Round) -> Screen | None:
        return moved_screen(round) if round.is_announced else None


class RoundOver(RoundNews, frozen=True):
    tag = "league_round_over"

    def screen(self, round: Round) -> Screen | None:
        return round_over_screen(round)


class RoundNeedsYou(RoundNews, frozen=True):
    tag = "league_hitch"

    def screen(self, round: Round) -> Screen | None:
        return hitch_screen(round)


class CheckInOpened(AboutRound, frozen=True):
    tag = "league_check_in"

    def prepare(self, chat_id: int) -> "SendCheckIn | None":
        calling = Round.objects.filter(state=RoundState.CHECK_IN, season__closed_at=None)
        if (round := calling.filter(pk=self.round_id).first()) is None:
            return None
        with in_language_of(chat_id):
            return SendCheckIn(chat_id, check_in_screen(round), round)


@dataclass(frozen=True)
class SendCheckIn(SendScreen):
    round: Round

    @transaction.atomic
    def succeeded(self, result: Message) -> None:
        # Read again, since another group's call may have gone out meanwhile.
        for round in Round.objects.select_for_update().filter(pk=self.round.pk):
            round.calls[str(self.chat_id)] = result.message_id
            round.save(update_fields=["calls"])


class CheckInCount(AboutRound, frozen=True):
    """Keeps the call to check in showing who has, and closes it."""

    tag = "league_count"

    def prepare(self, chat_id: int) -> EditScreen | None:
        round = Round.objects.filter(pk=self.round_id).first()
        if round is None or (message_id := round.calls.get(str(chat_id))) is None:
            return None
        with in_language_of(chat_id):
            return EditScreen(chat_id, message_id, check_in_screen(round))


class TablesDrawn(RoundNews, frozen=True):
    """A large draw takes several messages."""

    tag = "league_draw"
    first_table: int = field(name="first")

    def subject(self) -> str:
        return f"{self.round_id}:{self.first_table}"

    def screen(self, round: Round) -> Screen:
        return draw_screen(round, self.first_table)


class YourTable(Outgoing, frozen=True):
    tag = "league_seat"
    check_in_id: int = field(name="of")

    def subject(self) -> int:
        return self.check_in_id

    def prepare(self, chat_id: int) -> SendScreen | None:
        check_in = CheckIn.objects.filter(pk=self.check_in_id, player__telegram_id=chat_id).first()
        game = check_in.table.game if check_in and check_in.table else None
        if check_in is None or (game and game.status != Status.LOBBY):
            return None
        with in_language_of(chat_id):
            screen = seat_screen(check_in, kept_until=game.reserved_until if game else None)
        return SendScreen(chat_id, screen) if screen else None


class TableTopic(Outgoing, frozen=True):
    tag = "league_topic"
    table_id: int = field(name="of")

    def subject(self) -> int:
        return self.table_id

    def prepare(self, chat_id: int) -> "CreateTableTopic | None":
        if (table := tables_needing_topics().filter(pk=self.table_id).first()) is None:
            return None
        with in_language_of(chat_id):
            return CreateTableTopic(chat_id, f"{table} · {table.round.season.name}", table.pk)


@dataclass(frozen=True)
class CreateTableTopic(CreateTopic):
    table_id: int

    def give(self, topic: int | None) -> None:
        round_tables.give_topic(self.table_id, topic)
