"""Turning leagues' news into deliveries."""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from typing import assert_never

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.leagues.models import CheckIn, News, NewsKind, Result, Round
from games.leagues.services.rounds.deadlines import tables_needing_topics
from games.models import Player
from games.models.prepared.looks import finds_any
from telegram_bot.models import Delivery, Priority
from telegram_bot.outbox.messages.leagues.corrections import GameVoided, SeasonReopened
from telegram_bot.outbox.messages.leagues.results import ResultDecided, ResultsWaiting
from telegram_bot.outbox.messages.leagues.rounds import (
    CheckInCount,
    CheckInOpened,
    RoundMoved,
    RoundNeedsYou,
    RoundOver,
    TablesDrawn,
    TableTopic,
    YourTable,
)
from telegram_bot.outbox.messages.leagues.seasons import (
    DoublesWaiting,
    EntriesWaiting,
    EntryDecided,
    MadeOrganiser,
    SeasonOpened,
    SeasonWon,
)
from telegram_bot.outbox.queuing import Outgoing, queue
from telegram_bot.screens.leagues.rounds import TABLES_A_MESSAGE

NEWS_AT_ONCE = 50
AT_ONCE = timedelta()
# A table that opens within this time of the draw costs its players one message, not two.
SEAT_WAIT = timedelta(minutes=2)
# Organisers hear of a rush of entries once, when it is over.
ENTRIES_WAIT = timedelta(minutes=10)
# Tables finish at about the same time.
RESULTS_WAIT = timedelta(minutes=2)
# Shorter, since a table may be waiting for one of them.
DOUBLES_WAIT = timedelta(minutes=2)


def plan_leagues() -> None:
    # Look before taking SQLite's write lock.
    if finds_any(News.objects.all):
        _plan_news()
    if finds_any(tables_needing_topics):
        _plan_topics()


def _plan_topics() -> None:
    for table in tables_needing_topics().select_related("group").order_by("pk"):
        assert table.group
        wanted = TableTopic(table.pk).to(table.group.chat, Priority.STEP)
        if not Delivery.objects.filter(chat_id=wanted.chat_id, key=wanted.key).exists():
            queue([wanted])


@transaction.atomic
def _plan_news() -> None:
    untold = list(News.objects.select_for_update(skip_locked=True).order_by("pk")[:NEWS_AT_ONCE])
    queue(each for news in untold for each in _deliveries(news))
    News.objects.filter(pk__in=[news.pk for news in untold]).delete()


def _deliveries(news: News) -> Iterator[Delivery]:
    match kind := NewsKind(news.kind):
        case NewsKind.SEASON:
            return _to_groups(news, [SeasonOpened(news.season_id)])
        case NewsKind.WINNERS:
            return _to_groups(news, [SeasonWon(news.season_id)])
        case NewsKind.ENTRY:
            return _to_players([news.player], EntryDecided(news.season_id))
        case NewsKind.ORGANISER:
            return _to_players([news.player], MadeOrganiser(news.season_id))
        case NewsKind.PENDING:
            organisers = news.season.league.organisers.all()
            return _to_players(organisers, EntriesWaiting(news.season_id), ENTRIES_WAIT)
        case NewsKind.DOUBLE:
            organisers = news.season.league.organisers.all()
            return _to_players(organisers, DoublesWaiting(news.season_id), DOUBLES_WAIT)
        case NewsKind.SENT_IN:
            organisers = news.season.league.organisers.all()
            return _to_players(organisers, ResultsWaiting(news.season_id), RESULTS_WAIT)
        case NewsKind.VERDICT:
            assert news.submission is not None
            return _to_players([news.submission.sender], ResultDecided(news.submission.pk))
        case NewsKind.CHECK_IN:
            assert news.round_id is not None
            return _to_groups(news, [CheckInOpened(news.round_id)])
        case NewsKind.DRAW:
            assert news.round is not None
            return _draw(news, news.round)
        case NewsKind.TABLE_OPEN:
            assert news.table is not None
            return _seats(news.table.check_ins.all())
        case NewsKind.CALL:
            assert news.round is not None
            edit = CheckInCount(news.round.pk)
            return (edit.to(int(chat), Priority.SPARE) for chat in news.round.calls)
        case NewsKind.MOVED:
            assert news.round is not None
            return _moved(news, news.round)
        case NewsKind.ROUND_OVER:
            assert news.round_id is not None
            return _to_groups(news, [RoundOver(news.round_id)])
        case NewsKind.HITCH:
            assert news.round_id is not None
            return _to_players(news.season.league.organisers.all(), RoundNeedsYou(news.round_id))
        case NewsKind.REOPENED:
            return _to_groups(news, [SeasonReopened(news.season_id)])
        case NewsKind.VOID:
            assert news.result is not None
            return _voided(news, news.result)
        case _:
            assert_never(kind)


def _draw(news: News, round: Round) -> Iterator[Delivery]:
    yield from _seats(round.check_ins.exclude(table__in_person=False))
    yield from _seats(round.check_ins.filter(table__in_person=False), SEAT_WAIT)
    firsts = range(0, round.tables.count(), TABLES_A_MESSAGE)
    yield from _to_groups(news, [TablesDrawn(round.pk, first) for first in firsts])


def _moved(news: News, round: Round) -> Iterator[Delivery]:
    yield from _to_groups(news, [RoundMoved(round.pk)])
    if round.is_published:
        yield from _seats(round.check_ins.filter(table__in_person=True), SEAT_WAIT)


def _voided(news: News, result: Result) -> Iterator[Delivery]:
    """A game outside the rounds concerns only the group that played it."""
    deliveries = _to_groups(news, [GameVoided(result.pk)])
    if result.round_table_id:
        return deliveries
    own = result.game.group and result.game.group.chat_id
    return (each for each in deliveries if each.chat_id == own)


def _seats(check_ins: QuerySet[CheckIn], wait: timedelta = AT_ONCE) -> Iterator[Delivery]:
    due_at = timezone.now() + wait
    for check_in_id, chat_id in check_ins.values_list("pk", "player__telegram_id"):
        if chat_id:
            yield YourTable(check_in_id).to(chat_id, Priority.UNASKED, due_at=due_at)


def _to_groups(news: News, messages: list[Outgoing]) -> Iterator[Delivery]:
    for group in news.season.league.groups.exclude(chat_id=None):
        for message in messages:
            yield message.to(group.chat, Priority.UNASKED)


def _to_players(
    players: Iterable[Player | None], message: Outgoing, wait: timedelta = AT_ONCE
) -> Iterator[Delivery]:
    due_at = timezone.now() + wait
    for player in players:
        if player and player.telegram_id:
            yield message.to(player.telegram_id, Priority.UNASKED, due_at=due_at)
