"""Sending a seat a new prompt, which takes the place of its last, and at last the ending."""

from dataclasses import dataclass
from datetime import timedelta

import msgspec
from django.db.models import Max
from django.utils import timezone, translation
from telegram import Message

from games.facts.gathering import game_facts
from games.models import Player, Seat
from games.models.loaded_game import LoadedGame
from games.rules.board import SECRET_PHASES
from games.services import clock
from telegram_bot.models import Priority, Prompt, ToldSoFar, Traffic
from telegram_bot.outbox.calls import SendScreen
from telegram_bot.outbox.messages.game.base import AboutGame
from telegram_bot.outbox.messages.game.drawing import draw_step
from telegram_bot.outbox.messages.game.private import step_link
from telegram_bot.outbox.messages.game.reminders import (
    clock_runs_for,
    record_reminded,
    remind_later,
)
from telegram_bot.outbox.messages.seat.edits import RetirePrompt
from telegram_bot.outbox.queuing import queue
from telegram_bot.screens.languages import player_language
from telegram_bot.screens.seat.ahead import is_invited
from telegram_bot.screens.seat.offers import step_copy_screen
from telegram_bot.screens.seat.prompts import prompt_screen
from telegram_bot.screens.seat.recap import Asked, events_since, missed_lines, own_result_line


class YourMove(AboutGame, frozen=True):
    tag = "your_move"
    step: int

    def prepare(self, chat_id: int) -> "SendPrompt | None":
        loaded, told = self.read()
        seat = _awaited_seat(loaded, chat_id, self.step, or_invited=True)
        return _send(loaded, told, seat, chat_id) if seat else None


class PrivateReminder(AboutGame, frozen=True):
    """One a step for each awaited player, never at night."""

    tag = "reminder"
    step: int

    def prepare(self, chat_id: int) -> "SendPrompt | None":
        loaded, told = self.read()
        seat = _awaited_seat(loaded, chat_id, self.step)
        if (
            seat is None
            or not clock_runs_for(loaded, self.step)
            or told.was_reminded(seat, self.step)
            or seat.player.reachable is False
        ):
            return None
        night, now = clock.night_at(loaded, seat), timezone.now()
        if night and night.covers(now):
            remind_later(self, chat_id, night.after_waking(now, timedelta(minutes=1)))
            return None
        return _send(loaded, told, seat, chat_id, is_reminder=True)


class YourStatus(AboutGame, frozen=True):
    """The prompt on request, whether or not they are awaited."""

    tag = "your_status"

    def prepare(self, chat_id: int) -> "SendPrompt | None":
        loaded, told = self.read()
        seat = loaded.seat_of_user(chat_id)
        return _send(loaded, told, seat, chat_id) if seat and loaded.is_playing else None


class YourEnding(AboutGame, frozen=True):
    tag = "your_ending"

    def prepare(self, chat_id: int) -> SendScreen | None:
        loaded, _told = self.read()
        seat = loaded.seat_of_user(chat_id)
        if seat is None:
            return None
        view, news_from = loaded.view(seat), _news_from(loaded, seat, _prompt_of(seat))
        with translation.override(player_language(seat.player)):
            ending = draw_step(loaded, events_since(view, news_from), (), None, reader=seat)
            notes = [own_result_line(view), *missed_lines(view, news_from)]
            screen = step_copy_screen(game_facts(loaded), ending, notes)
        silent = clock.sleeps_at(loaded, seat, timezone.now()) or not seat.player.notify
        return SendScreen(chat_id, screen, secret=True, silent=silent)


@dataclass(frozen=True)
class SendPrompt(SendScreen):
    seat: Seat
    asked: Asked

    def succeeded(self, result: Message) -> None:
        seat, asked = self.seat, self.asked
        if asked.is_reminder:
            # It also writes ToldSoFar, and a press may lock the two the other way round.
            LoadedGame.lock(seat.game_id)
        stored = Prompt.objects.select_for_update().filter(pk=seat.pk)
        # Its holder may have been erased meanwhile.
        if (older := stored.first()) is None:
            return
        digest = self.screen.digest()
        stored.update(message_id=result.message_id, asked=msgspec.to_builtins(asked), digest=digest)
        if older.message_id:
            was_asked = msgspec.convert(older.asked, Asked)
            retire = RetirePrompt(seat.game_id, seat.pk, older.message_id, was_asked, older.digest)
            queue([retire.to(self.chat_id, Priority.SPARE, traffic=Traffic.OLD_PROMPTS)])
        if asked.is_reminder:
            record_reminded(seat.game_id, asked.step, [seat])
        elif not (seat.player.reachable or self.discreet):
            Player.objects.filter(pk=seat.player_id).update(reachable=True)


def _awaited_seat(
    loaded: LoadedGame, chat_id: int, step: int, *, or_invited: bool = False
) -> Seat | None:
    seat = loaded.seat_of_user(chat_id)
    if seat is None or seat.is_given_up or loaded.step != step:
        return None
    view = loaded.view(seat)
    return seat if view.me.awaited or (or_invited and is_invited(view)) else None


def _send(
    loaded: LoadedGame, told: ToldSoFar, seat: Seat, chat_id: int, *, is_reminder: bool = False
) -> SendPrompt:
    news_from = _news_from(loaded, seat, _prompt_of(seat))
    asked = Asked.now(loaded.board, news_from=news_from, is_reminder=is_reminder)
    link = step_link(loaded, told.message_id)
    with translation.override(player_language(seat.player)):
        screen = prompt_screen(loaded.view(seat), game_facts(loaded), asked, link)
    silent = clock.sleeps_at(loaded, seat, timezone.now())
    discreet = loaded.board.phase in SECRET_PHASES
    return SendPrompt(chat_id, screen, seat, asked, secret=True, silent=silent, discreet=discreet)


def _prompt_of(seat: Seat) -> Prompt:
    """It is stored before it is sent, so that a press made meanwhile marks it stale."""
    return Prompt.objects.get_or_create(seat=seat)[0]


def _news_from(loaded: LoadedGame, seat: Seat, last: Prompt) -> int:
    """The step of the last prompt that they have shown, by moving, that they read."""
    own = loaded.game.moves.filter(move__seat=seat.position, step__gte=seat.from_step)
    moved_in: int = own.aggregate(step=Max("step", default=seat.from_step))["step"]
    if last.asked is None or not (loaded.setup.is_slow and seat.player.notify):
        # They follow the game in its group.
        return moved_in
    asked = msgspec.convert(last.asked, Asked)
    return asked.step if moved_in >= asked.step else asked.news_from
