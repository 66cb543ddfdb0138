"""A game's current message in its group: posting it, and keeping it true."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import partial

from django.utils import timezone, translation
from telegram import Message

from games.models import Notice, Status
from games.models.loaded_game import LoadedGame
from games.services import clock
from telegram_bot.client.errors import Trouble
from telegram_bot.models import Delivery, Priority, Telling
from telegram_bot.outbox.chats import move_topic_games, place_of, post_again
from telegram_bot.outbox.queuing import QUIET, Call, editing, message_kind, queue, sending
from telegram_bot.outbox.queuing import delivery as new_delivery
from telegram_bot.screens.game.ending import ending_screen
from telegram_bot.screens.game.step import step_screen
from telegram_bot.screens.languages import group_language
from telegram_bot.screens.lobby import closed_lobby_screen, lobby_screen
from telegram_bot.screens.markup import Screen

# A message names its deadline before it is sent, so the deadline allows for the sending.
SENDING_ALLOWANCE = timedelta(seconds=1)
# A pin puts a notice in the chat, so a step that is answered at once goes unpinned.
PIN_PATIENCE = timedelta(seconds=12)
TIDY_LIFETIME = timedelta(seconds=30)
_POSTED = ("announcements", "step", "events_from", "events_until", "notices_after", "last_notice")


def game_and_telling(delivery: Delivery) -> tuple[LoadedGame, Telling]:
    game_id = delivery.payload["game"]
    loaded = LoadedGame.read(game_id)
    assert loaded is not None
    return loaded, Telling.objects.filter(pk=game_id).first() or Telling(game_id=game_id)


@message_kind("step")
def step(delivery: Delivery) -> Call | None:
    loaded, telling = game_and_telling(delivery)
    return _post(loaded, telling) if telling.announcements < loaded.game.announcements else None


@message_kind("repost")
def repost(delivery: Delivery) -> Call | None:
    loaded, telling = game_and_telling(delivery)
    is_wanted = loaded.game.is_live and telling.message_id == delivery.payload["instead_of"]
    return _post(loaded, telling) if is_wanted else None


@message_kind("edit")
def edit(delivery: Delivery) -> Call | None:
    return _edit(*game_and_telling(delivery), even_if_same=False)


@message_kind("probe")
def probe(delivery: Delivery) -> Call | None:
    """Telegram does not report a deleted message. An edit that changes nothing finds out."""
    loaded, telling = game_and_telling(delivery)
    is_current = loaded.step == delivery.payload["step"]
    return _edit(loaded, telling, even_if_same=True) if is_current else None


def _post(loaded: LoadedGame, telling: Telling) -> Call:
    game, now = loaded.game, timezone.now()
    chat_id, topic = place_of(game)
    if telling.step != loaded.step:
        telling.events_from = telling.events_until
    telling.notices_after = telling.last_notice
    notices = _notices(loaded, telling)
    telling.announcements, telling.step = game.announcements, loaded.step
    telling.events_until = len(loaded.board.history) if loaded.is_dealt else 0
    telling.last_notice = notices[-1].pk if notices else telling.last_notice
    starts_clock = clock.needs_starting(loaded)
    deadline = (
        clock.deadline_from(loaded, now + SENDING_ALLOWANCE) if starts_clock else game.deadline
    )
    screen = _draw(loaded, telling, notices, deadline)

    def done(message: Message) -> None:
        current = LoadedGame.lock(game.pk)
        assert current is not None
        stored = Telling.objects.get_or_create(game_id=game.pk)[0]
        if place_of(current.game)[0] != chat_id:
            return
        queue(_afterwards(loaded, stored.message_id))
        for field in _POSTED:
            setattr(stored, field, getattr(telling, field))
        stored.message_id, stored.digest = message.message_id, screen.digest()
        stored.save()
        if current.game.announcements == game.announcements and clock.needs_starting(current):
            # If the clock has been set back meanwhile, the deadline shown is by the old one.
            sent = timezone.now()
            clock.start(current, sent, promised=deadline if sent >= now else None)
        # What changed while the message was on its way still has to be shown.
        current.touch()
        current.save()

    def failed(trouble: Trouble) -> bool:
        if trouble is Trouble.TOPIC_GONE and topic:
            move_topic_games(chat_id, topic, displaced=True)
            # It may have ended, and its last message must still get through.
            if current := LoadedGame.lock(game.pk):
                current.game.displaced = True
                current.touch()
                current.save()
        return game.finished_at is None or now - game.finished_at < timedelta(days=1)

    silent = clock.anyone_sleeps(loaded, now)
    return Call(sending(chat_id, screen, topic=topic, silent=silent), done, failed)


def _afterwards(loaded: LoadedGame, previous_id: int | None) -> Iterator[Delivery]:
    game, soon = loaded.game, timezone.now() + QUIET
    chat_id, _topic = place_of(game)

    spare = partial(new_delivery, chat_id=chat_id, priority=Priority.SPARE, key=game.pk)
    if previous_id:
        yield spare("tidy", due_at=soon, lifetime=TIDY_LIFETIME, message=previous_id)
    if loaded.is_dealt and loaded.setup.is_slow and chat_id < 0:
        is_underway = loaded.is_playing and loaded.step > 1
        yield spare("pin", due_at=soon + PIN_PATIENCE * is_underway, game=game.pk)
    if game.status == Status.FINISHED:
        yield new_delivery("picture", chat_id, Priority.REPLY, key=game.pk, game=game.pk)


def _edit(loaded: LoadedGame, telling: Telling, *, even_if_same: bool) -> Call | None:
    game, message_id = loaded.game, telling.message_id
    if not message_id or not game.is_live or telling.announcements < game.announcements:
        return None
    notices = _notices(loaded, telling)
    screen = _draw(loaded, telling, notices, game.deadline)
    if screen.digest() == telling.digest and not even_if_same:
        return None
    chat_id, topic = place_of(game)
    last_notice = notices[-1].pk if notices else telling.last_notice

    def done(_result: object) -> None:
        Telling.objects.filter(pk=game.pk).update(digest=screen.digest(), last_notice=last_notice)

    def failed(trouble: Trouble) -> None:
        if trouble is Trouble.TOPIC_GONE and topic:
            move_topic_games(chat_id, topic, displaced=True)
        elif trouble in (Trouble.MESSAGE_GONE, Trouble.TOPIC_GONE):
            replace_lost_message(game.pk)

    return Call(editing(chat_id, message_id, screen), done, failed)


def replace_lost_message(game_id: int) -> None:
    if loaded := LoadedGame.lock(game_id):
        post_again(loaded)


def _notices(loaded: LoadedGame, telling: Telling) -> list[Notice]:
    return list(loaded.game.notices.filter(pk__gt=telling.notices_after).order_by("pk"))


def _draw(
    loaded: LoadedGame, telling: Telling, notices: list[Notice], deadline: datetime | None
) -> Screen:
    assert loaded.game.group is not None
    with translation.override(group_language(loaded.game.group)):
        if not loaded.is_dealt:
            is_open = loaded.game.is_live
            return lobby_screen(loaded, telling.page) if is_open else closed_lobby_screen(loaded)
        events = loaded.board.history[telling.events_from :]
        if loaded.is_playing:
            return step_screen(loaded, events, notices, deadline)
        return ending_screen(loaded, events)
