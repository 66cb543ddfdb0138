"""A game's current message in its group: posting it, and keeping it true."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone
from telegram import Message

from games.models import Notice, Status
from games.models.loaded_game import LoadedGame
from games.services import cancelling, clock, lessons
from telegram_bot.client.errors import Failure
from telegram_bot.models import Delivery, Priority, ToldSoFar
from telegram_bot.outbox.calls import EditScreen, SendScreen
from telegram_bot.outbox.chats import move_topic_games, place_of, replace_lost_message
from telegram_bot.outbox.messages.game.base import AboutGame
from telegram_bot.outbox.messages.game.drawing import draw_current
from telegram_bot.outbox.messages.game.picture import FinalPicture
from telegram_bot.outbox.messages.game.tidying import Pin, Tidy, forget_link, is_pin_out_of_date
from telegram_bot.outbox.queuing import QUIET, queue
from telegram_bot.screens.links import message_link

# A message names its deadline before it is sent, so the deadline allows for the sending.
SENDING_ALLOWANCE = timedelta(seconds=1)
ENDING_TRIED_FOR = timedelta(days=1)
_POSTED = (
    *("announcements", "step", "events_from", "events_until", "notices_after", "last_notice"),
    *("votes_when_named", "cancel_shown_in"),
)


class NewStep(AboutGame, frozen=True):
    """The lobby, a step or the ending, as a new message."""

    tag = "step"

    def prepare(self, chat_id: int) -> "PostStep | None":
        loaded, told = self.read()
        is_passing = lessons.is_passing(loaded) or clock.is_passing(loaded)
        if (told.is_at_table and loaded.game.is_live) or is_passing:
            return None
        is_new = told.announcements < loaded.game.announcements
        return _post(loaded, told) if is_new and not loaded.is_closing else None


class Repost(AboutGame, frozen=True):
    """The same again at the foot of the chat, unless a newer message has been posted first."""

    tag = "repost"
    instead_of: int | None

    def prepare(self, chat_id: int) -> "PostStep | None":
        loaded, told = self.read()
        is_wanted = loaded.game.is_live and told.message_id == self.instead_of
        return _post(loaded, told, asked=True) if is_wanted and not loaded.is_closing else None


class Refresh(AboutGame, frozen=True):
    """An edit, if the message no longer shows the game as it is."""

    tag = "edit"
    # Then someone is waiting, and an edit that waits for a quiet moment must not replace it.
    turns_page: bool = False

    def subject(self) -> object:
        return f"{self.game_id}:page" if self.turns_page else self.game_id

    def prepare(self, chat_id: int) -> "EditStep | None":
        return _edit(*self.read(), even_if_same=False)


class NameAwaited(AboutGame, frozen=True):
    """An edit that has a vote say whom it is waiting for."""

    tag = "awaited"
    step: int

    def prepare(self, chat_id: int) -> "EditStep | None":
        loaded, told = self.read()
        if loaded.step != self.step:
            return None
        told.votes_when_named = len(loaded.board.voted)
        return _edit(loaded, told, even_if_same=False)


class Probe(AboutGame, frozen=True):
    """Telegram does not report a deleted message. An edit that changes nothing finds out."""

    tag = "probe"
    step: int
    # Every step has one just before its deadline, and a slow one another with its reminders.
    is_late: bool = False

    def subject(self) -> object:
        return f"{self.game_id}:late" if self.is_late else self.game_id

    def prepare(self, chat_id: int) -> "EditStep | None":
        loaded, told = self.read()
        return _edit(loaded, told, even_if_same=True) if loaded.step == self.step else None


@dataclass(frozen=True, kw_only=True)
class PostStep(SendScreen):
    # The game as it was drawn, and how far it will have been told once this has arrived.
    loaded: LoadedGame
    told: ToldSoFar
    drawn_at: datetime
    deadline_shown: datetime | None

    def succeeded(self, result: Message) -> None:
        current = LoadedGame.lock(self.loaded.game.pk)
        assert current is not None
        stored = ToldSoFar.objects.get_or_create(game_id=current.game.pk)[0]
        # The chat may have become a supergroup meanwhile, or its person may have been erased.
        if current.game.group is None or current.game.group.chat_id != self.chat_id:
            return
        if stored.topic != self.topic:
            # Each topic has pins of its own.
            stored.signpost_id = None
        queue(self._follow_ups(stored))
        for field in _POSTED:
            setattr(stored, field, getattr(self.told, field))
        stored.message_id, stored.digest = result.message_id, self.screen.digest()
        stored.topic = self.topic
        stored.save()
        address = message_link(self.chat_id, self.topic, result.message_id)
        if address and self.loaded.is_dealt:
            current.game.step_links.create(
                step=self.told.step, message_id=result.message_id, address=address
            )
        is_newest, now = current.game.announcements == stored.announcements, timezone.now()
        if is_newest and clock.needs_starting(current):
            # If the clock has been set back meanwhile, the deadline shown is by the old one.
            clock.start(
                current, now, promised=self.deadline_shown if now >= self.drawn_at else None
            )
        elif is_newest:
            clock.go_on_in_pause(current, now)
        # What changed while the message was on its way still has to be shown.
        current.touch()
        current.save()

    def failed(self, failure: Failure) -> None:
        if failure is Failure.TOPIC_GONE and self.topic:
            move_topic_games(self.chat_id, self.topic, displaced=True)
            # It may have ended, and its last message must still get through.
            if current := LoadedGame.lock(self.loaded.game.pk):
                current.game.displaced = True
                current.touch()
                current.save()

    @property
    def outlasts_failure(self) -> bool:
        finished_at = self.loaded.game.finished_at
        return finished_at is None or self.drawn_at - finished_at < ENDING_TRIED_FOR

    def _follow_ups(self, previous: ToldSoFar) -> Iterator[Delivery]:
        loaded, chat_id, soon = self.loaded, self.chat_id, timezone.now() + QUIET
        if previous.message_id:
            # The ending never shrinks, so it is left to tell its own news.
            steps = (previous.step, loaded.step if loaded.game.is_live else previous.step)
            tidy = Tidy(previous.message_id, loaded.game.pk, steps, previous.topic)
            yield tidy.to(chat_id, Priority.TIDYING, due_at=soon)
        if is_pin_out_of_date(loaded, previous):
            yield Pin(loaded.game.pk).to(chat_id, Priority.SPARE, due_at=soon)
        # The picture would push a lesson's last words off the screen.
        wants_picture = not (previous.is_at_table or loaded.setup.is_lesson)
        if loaded.game.status == Status.FINISHED and wants_picture:
            yield FinalPicture(loaded.game.pk).to(chat_id, Priority.REPLY)


@dataclass(frozen=True, kw_only=True)
class EditStep(EditScreen):
    game_id: int
    topic: int
    last_notice: int
    votes_when_named: int | None

    def succeeded(self, result: object) -> None:
        ToldSoFar.objects.filter(pk=self.game_id).update(
            digest=self.screen.digest(),
            last_notice=self.last_notice,
            votes_when_named=self.votes_when_named,
        )

    def failed(self, failure: Failure) -> None:
        if failure is Failure.TOPIC_GONE and self.topic:
            move_topic_games(self.chat_id, self.topic, displaced=True)
        elif failure in (Failure.MESSAGE_GONE, Failure.TOPIC_GONE):
            forget_link(self.game_id, self.message_id)
            replace_lost_message(self.game_id)


def _post(loaded: LoadedGame, told: ToldSoFar, *, asked: bool = False) -> PostStep:
    game, now = loaded.game, timezone.now()
    chat_id, topic = place_of(game)
    if told.step != loaded.step:
        told.events_from = told.events_until
    told.notices_after = told.last_notice
    notices = _notices(loaded, told)
    told.announcements, told.step = game.announcements, loaded.step
    told.events_until = len(loaded.board.history) if loaded.is_dealt else 0
    told.last_notice = notices[-1].pk if notices else told.last_notice
    if loaded.is_playing:
        # Whoever has voted already is not called again.
        voted, first = loaded.board.voted, loaded.board.first_voters
        told.votes_when_named = len(voted) if {*voted} - {*first} or asked else None
        told.cancel_shown_in = loaded.step if cancelling.in_favour(loaded) else told.cancel_shown_in
    starts_clock = clock.needs_starting(loaded)
    deadline = (
        clock.deadline_from(loaded, now + SENDING_ALLOWANCE) if starts_clock else game.deadline
    )
    return PostStep(
        chat_id,
        draw_current(loaded, told, notices, deadline),
        topic=topic,
        silent=told.is_at_table or clock.anyone_sleeps(loaded, now),
        loaded=loaded,
        told=told,
        drawn_at=now,
        deadline_shown=deadline,
    )


def _edit(loaded: LoadedGame, told: ToldSoFar, *, even_if_same: bool) -> EditStep | None:
    game = loaded.game
    if not told.message_id or not game.is_live or told.announcements < game.announcements:
        return None
    if loaded.is_closing or told.is_at_table:
        return None
    notices = _notices(loaded, told)
    screen = draw_current(loaded, told, notices, game.deadline)
    if screen.digest() == told.digest and not even_if_same:
        return None
    chat_id, topic = place_of(game)
    last_notice = notices[-1].pk if notices else told.last_notice
    return EditStep(
        chat_id,
        told.message_id,
        screen,
        game_id=game.pk,
        topic=topic,
        last_notice=last_notice,
        votes_when_named=told.votes_when_named,
    )


def _notices(loaded: LoadedGame, told: ToldSoFar) -> list[Notice]:
    return list(loaded.game.notices.filter(pk__gt=told.notices_after).order_by("pk"))
