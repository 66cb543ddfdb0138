"""Telling a league's news. Each message is drawn as it is sent, so no name waits in the outbox."""

from collections.abc import Callable, Iterator
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from telegram import ForumTopic, Message

from games.access.links import LIFETIME
from games.leagues.models import EntryState, News, NewsKind, Place, Round, RoundState, Season
from games.leagues.services.people import organising
from games.leagues.services.rounds import round_tables
from games.leagues.services.rounds.deadlines import tables_needing_topics
from games.models import Group, Player
from games.refused import Refused
from telegram_bot.models import Delivery, Priority
from telegram_bot.outbox.chats import find_group
from telegram_bot.outbox.queuing import (
    Call,
    delivery,
    editing,
    message_kind,
    planner,
    queue,
    sending,
)
from telegram_bot.screens.languages import group_language, player_language
from telegram_bot.screens.leagues.rounds import (
    TABLES_A_MESSAGE,
    check_in_screen,
    draw_screen,
    seat_screen,
)
from telegram_bot.screens.leagues.seasons import heading, league_screen, winners_screen
from telegram_bot.screens.links import address_markup
from telegram_bot.screens.markup import Screen, escape, paragraphs

# A table that opens within this time of the draw costs its players one message, not two.
SEAT_WAIT = timedelta(minutes=2)
# Organisers hear of a rush of entries once, when it is over.
ENTRIES_WAIT = timedelta(minutes=10)


@planner
def run_leagues() -> None:
    if News.objects.exists():
        with transaction.atomic():
            untold = list(News.objects.select_for_update(skip_locked=True).order_by("pk")[:50])
            queue(each for news in untold for each in _deliveries(news))
            News.objects.filter(pk__in=[news.pk for news in untold]).delete()
    for table in tables_needing_topics().select_related("group").order_by("pk"):
        wanted = delivery("league_topic", table.group.chat, Priority.STEP, key=table.pk)
        wanted.payload = {"of": table.pk}
        if not Delivery.objects.filter(chat_id=wanted.chat_id, key=wanted.key).exists():
            queue([wanted])


def _deliveries(news: News) -> Iterator[Delivery]:
    kind, about = f"league_{news.kind}", news.round_id or news.season_id
    if news.player:
        if chat_id := news.player.telegram_id:
            yield delivery(kind, chat_id, Priority.UNASKED, key=about, of=about)
        return
    if news.kind == NewsKind.PENDING:
        due_at = timezone.now() + ENTRIES_WAIT
        for chat_id in news.season.league.organisers.values_list("telegram_id", flat=True):
            if chat_id:
                yield delivery(kind, chat_id, Priority.UNASKED, key=about, due_at=due_at, of=about)
        return
    if news.table:
        yield from _seats(news.table.places.all(), timedelta())
        return
    firsts = range(1)
    if news.kind == NewsKind.DRAW and news.round:
        firsts = range(0, news.round.tables.count(), TABLES_A_MESSAGE)
        yield from _seats(news.round.places.filter(table=None), timedelta())
        yield from _seats(news.round.places.exclude(table=None), SEAT_WAIT)
    for group in news.season.league.groups.exclude(chat_id=None):
        for first in firsts:
            key = f"{about}:{first}"
            yield delivery(kind, group.chat, Priority.UNASKED, key=key, of=about, first=first)


def _seats(places: QuerySet[Place], wait: timedelta) -> Iterator[Delivery]:
    due_at = timezone.now() + wait
    for place, user in places.values_list("pk", "player__telegram_id"):
        if user:
            yield delivery(
                "league_seat", user, Priority.UNASKED, key=place, due_at=due_at, of=place
            )


def _reader(delivery: Delivery) -> Player | Group | None:
    if delivery.chat_id > 0:
        return Player.objects.filter(telegram_id=delivery.chat_id).first()
    return find_group(delivery.chat_id)


def _in_readers_language(delivery: Delivery) -> translation.override:
    match _reader(delivery):
        case Player() as player:
            return translation.override(player_language(player))
        case Group() as group:
            return translation.override(group_language(group))
    return translation.override(settings.LANGUAGE_CODE)


_Writing = Callable[[Delivery], Screen | None]


def _message(kind: str) -> Callable[[_Writing], _Writing]:
    def register(write: _Writing) -> _Writing:
        @message_kind(kind)
        def draw(delivery: Delivery) -> Call | None:
            with _in_readers_language(delivery):
                screen = write(delivery)
            return Call(sending(delivery.chat_id, screen)) if screen else None

        return write

    return register


def _season(delivery: Delivery) -> Season | None:
    return Season.objects.filter(pk=delivery.payload["of"]).first()


def _checking_in(delivery: Delivery) -> Round | None:
    return Round.objects.filter(pk=delivery.payload["of"], state=RoundState.CHECK_IN).first()


@_message("league_season")
def new_season(delivery: Delivery) -> Screen | None:
    season = _season(delivery)
    return league_screen(season) if season else None


@_message("league_winners")
def winners(delivery: Delivery) -> Screen | None:
    season = _season(delivery)
    return winners_screen(season) if season else None


@_message("league_entry")
def entry_decided(delivery: Delivery) -> Screen | None:
    season = _season(delivery)
    entry = season and season.entries.filter(player__telegram_id=delivery.chat_id).first()
    if not (season and entry):
        return None
    if entry.state == EntryState.ENTERED:
        text = _("An organiser has entered you. Your games score from now on.")
        if season.rounds.filter(state=RoundState.CHECK_IN, is_final=False).exists():
            text += " " + _("To play in the next round, press Check in under /league in the group.")
    else:
        text = _("An organiser has decided that you are not in this season.")
    return Screen(paragraphs([heading(season)], [text]))


@_message("league_pending")
def entries_to_approve(delivery: Delivery) -> Screen | None:
    season = _season(delivery)
    if not (season and (count := season.entries.filter(state=EntryState.PENDING).count())):
        return None
    text = _("Entries waiting for your approval: %(count)d. Send /organise to log in.")
    return Screen(paragraphs([heading(season)], [text % {"count": count}]))


@_message("league_organiser")
def made_organiser(delivery: Delivery) -> Screen | None:
    text = _("You are now an organiser of this league. Send /organise to log in.")
    season = _season(delivery)
    return Screen(paragraphs([heading(season)], [text])) if season else None


@_message("league_draw")
def draw(delivery: Delivery) -> Screen | None:
    round = Round.objects.filter(pk=delivery.payload["of"]).first()
    return draw_screen(round, delivery.payload["first"]) if round else None


@_message("league_seat")
def seat(delivery: Delivery) -> Screen | None:
    theirs = Place.objects.filter(player__telegram_id=delivery.chat_id)
    place = theirs.filter(pk=delivery.payload["of"]).first()
    return seat_screen(place) if place else None


@_message("league_link")
def log_in_link(delivery: Delivery) -> Screen | None:
    if not isinstance(player := _reader(delivery), Player):
        return None
    try:
        link = organising.organiser_link(player)
    except Refused as refusal:
        return Screen(escape(refusal))
    text = _("This link logs you in. It works once, for %(minutes)d minutes. Do not share it.")
    local = _("It opens only on the computer that runs me, until my operator sets PUBLIC_URL.")
    return Screen(
        paragraphs(
            [text % {"minutes": LIFETIME // timedelta(minutes=1)}],
            [address_markup(link)],
            ["" if settings.PUBLIC_URL else local],
        )
    )


@message_kind("league_check_in")
def call_to_check_in(delivery: Delivery) -> Call | None:
    if (round := _checking_in(delivery)) is None:
        return None

    def done(message: Message) -> None:
        calls = round.calls | {str(delivery.chat_id): message.message_id}
        Round.objects.filter(pk=round.pk).update(calls=calls)

    with _in_readers_language(delivery):
        return Call(sending(delivery.chat_id, check_in_screen(round)), done)


@message_kind("league_count")
def show_who_checked_in(delivery: Delivery) -> Call | None:
    round = _checking_in(delivery)
    if round is None or (message_id := round.calls.get(str(delivery.chat_id))) is None:
        return None
    with _in_readers_language(delivery):
        return Call(editing(delivery.chat_id, message_id, check_in_screen(round)))


@message_kind("league_topic")
def make_topic(delivery: Delivery) -> Call | None:
    if (table := tables_needing_topics().filter(pk=delivery.payload["of"]).first()) is None:
        return None
    with _in_readers_language(delivery):
        name = f"{table} · {table.round.season.name}"

    def done(topic: ForumTopic) -> None:
        round_tables.give_topic(table.pk, topic.message_thread_id)

    return Call(
        lambda bot: bot.create_forum_topic(delivery.chat_id, name[:128]),
        done,
        lambda _trouble: round_tables.give_topic(table.pk, None),
    )
