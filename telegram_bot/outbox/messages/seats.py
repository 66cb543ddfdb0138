"""A player's own place at the table: on offer, outside the group, or about to be erased."""

from django.utils import timezone, translation

from games.models import Seat
from games.models.loaded_game import LoadedGame
from games.services import clock
from telegram_bot.models import Delivery, Telling
from telegram_bot.outbox.messages.private import private_call
from telegram_bot.outbox.messages.steps import game_and_telling
from telegram_bot.outbox.queuing import Call, message_kind, sending
from telegram_bot.outbox.seat_news import is_offered_unasked
from telegram_bot.screens.erasure import standing_screen
from telegram_bot.screens.game.seats import offer_screen, replaced_screen, step_copy_screen
from telegram_bot.screens.languages import player_language
from telegram_bot.screens.markup import Screen


@message_kind("offer")
def offer(delivery: Delivery) -> Call | None:
    def draw(loaded: LoadedGame, seat: Seat, telling: Telling) -> Screen | None:
        is_open = is_offered_unasked(loaded, seat)
        return offer_screen(loaded, seat, telling.message_id) if is_open else None

    return private_call(delivery, draw)


@message_kind("replaced")
def replaced(delivery: Delivery) -> Call | None:
    loaded, _telling = game_and_telling(delivery)
    theirs = [seat for seat in loaded.stints if seat.player.telegram_id == delivery.chat_id]
    if not theirs or (seat := theirs[-1]).until_step is None:
        return None
    with translation.override(player_language(seat.player)):
        screen = replaced_screen(loaded)
    silent = clock.sleeps_at(loaded, seat, timezone.now())
    return Call(sending(delivery.chat_id, screen, secret=True, silent=silent))


@message_kind("erasure_stands")
def erasure_stands(delivery: Delivery) -> Call | None:
    loaded, _telling = game_and_telling(delivery)
    seat = loaded.seat_of_user(delivery.chat_id)
    if seat is None or not seat.player.wants_forgetting:
        return None
    with translation.override(player_language(seat.player)):
        return Call(sending(delivery.chat_id, standing_screen(seat.player)))


@message_kind("step_copy")
def step_copy(delivery: Delivery) -> Call | None:
    """The group's own message, for a player who can no longer read it there."""
    loaded, telling = game_and_telling(delivery)
    seat = loaded.seat_of_user(delivery.chat_id)
    if seat is None or not seat.plays_in_private:
        return None
    is_posted = telling.step == loaded.step
    events = loaded.board.history[telling.events_from if is_posted else telling.events_until :]
    with translation.override(player_language(seat.player)):
        screen = step_copy_screen(loaded, events)
    silent = clock.sleeps_at(loaded, seat, timezone.now())
    return Call(sending(delivery.chat_id, screen, secret=True, silent=silent))
