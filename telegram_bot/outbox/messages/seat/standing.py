"""A player's own seat: on offer, taken, outside the group, or about to be erased."""

from django.utils import timezone, translation

from games.facts.gathering import game_facts, seat_facts
from games.models import Seat, Vacancy
from games.models.loaded_game import LoadedGame
from games.services import clock
from telegram_bot.models import ToldSoFar
from telegram_bot.outbox.calls import SendScreen
from telegram_bot.outbox.messages.game.base import AboutGame
from telegram_bot.outbox.messages.game.drawing import draw_step
from telegram_bot.outbox.messages.game.private import ForSeat, step_link
from telegram_bot.screens.erasure import standing_screen
from telegram_bot.screens.languages import player_language
from telegram_bot.screens.markup import Screen
from telegram_bot.screens.seat.offers import offer_screen, replaced_screen, step_copy_screen


def is_offered_unasked(loaded: LoadedGame, seat: Seat) -> bool:
    taken_away = seat.vacancy in (Vacancy.KICKED, Vacancy.ABSENT)
    return taken_away and loaded.is_playing and not loaded.is_solo


class SeatOnOffer(ForSeat, frozen=True):
    tag = "offer"

    def screen(self, loaded: LoadedGame, seat: Seat, told: ToldSoFar) -> Screen | None:
        if not is_offered_unasked(loaded, seat):
            return None
        link = step_link(loaded, told.message_id)
        return offer_screen(game_facts(loaded), seat_facts(loaded, seat), link)


class SeatTaken(AboutGame, frozen=True):
    tag = "replaced"

    def prepare(self, chat_id: int) -> SendScreen | None:
        loaded, _told = self.read()
        theirs = [seat for seat in loaded.stints if seat.player.telegram_id == chat_id]
        if not theirs or (seat := theirs[-1]).until_step is None:
            return None
        with translation.override(player_language(seat.player)):
            screen = replaced_screen(game_facts(loaded))
        silent = clock.sleeps_at(loaded, seat, timezone.now())
        return SendScreen(chat_id, screen, secret=True, silent=silent)


class ErasureStands(AboutGame, frozen=True):
    tag = "erasure_stands"

    def prepare(self, chat_id: int) -> SendScreen | None:
        loaded, _told = self.read()
        seat = loaded.seat_of_user(chat_id)
        if seat is None or not seat.player.wants_forgetting:
            return None
        with translation.override(player_language(seat.player)):
            return SendScreen(chat_id, standing_screen(seat.player))


class StepCopy(AboutGame, frozen=True):
    """The group's own message, for a player who can no longer read it there."""

    tag = "step_copy"

    def prepare(self, chat_id: int) -> SendScreen | None:
        loaded, told = self.read()
        seat = loaded.seat_of_user(chat_id)
        if seat is None or not seat.plays_in_private:
            return None
        is_posted = told.step == loaded.step
        events = loaded.board.history[told.events_from if is_posted else told.events_until :]
        deadline = loaded.game.deadline
        if clock.needs_starting(loaded):
            # The clock starts once the group has the step, so this is the earliest that it can end.
            deadline = clock.deadline_from(loaded, timezone.now())
        with translation.override(player_language(seat.player)):
            step = draw_step(loaded, events, (), deadline, reader=seat)
            screen = step_copy_screen(game_facts(loaded), step)
        silent = clock.sleeps_at(loaded, seat, timezone.now())
        return SendScreen(chat_id, screen, secret=True, silent=silent)
