"""A player's own place at the table: on offer, outside the group, or about to be erased."""

from django.utils import timezone, translation

from games import clock
from games.models import Seat
from games.table import Table
from telegram_bot.languages import player_language
from telegram_bot.messages.private import private_call
from telegram_bot.messages.steps import game_and_telling
from telegram_bot.models import Delivery, Telling
from telegram_bot.outbox import Call, message_kind, sending
from telegram_bot.screens.erasure import standing_screen
from telegram_bot.screens.markup import Screen
from telegram_bot.screens.seats import offer_screen, replaced_screen, step_copy_screen
from telegram_bot.seat_news import is_offered_unasked


@message_kind("offer")
def offer(delivery: Delivery) -> Call | None:
    def draw(table: Table, seat: Seat, telling: Telling) -> Screen | None:
        is_open = is_offered_unasked(table, seat)
        return offer_screen(table, seat, telling.message_id) if is_open else None

    return private_call(delivery, draw)


@message_kind("replaced")
def replaced(delivery: Delivery) -> Call | None:
    table, _telling = game_and_telling(delivery)
    theirs = [seat for seat in table.stints if seat.player.telegram_id == delivery.chat_id]
    if not theirs or (seat := theirs[-1]).until_step is None:
        return None
    with translation.override(player_language(seat.player)):
        screen = replaced_screen(table)
    silent = clock.sleeps_at(table, seat, timezone.now())
    return Call(sending(delivery.chat_id, screen, secret=True, silent=silent))


@message_kind("erasure_stands")
def erasure_stands(delivery: Delivery) -> Call | None:
    table, _telling = game_and_telling(delivery)
    seat = table.seat_of_user(delivery.chat_id)
    if seat is None or not seat.player.wants_forgetting:
        return None
    with translation.override(player_language(seat.player)):
        return Call(sending(delivery.chat_id, standing_screen(seat.player)))


@message_kind("step_copy")
def step_copy(delivery: Delivery) -> Call | None:
    """The group's own message, for a player who can no longer read it there."""
    table, telling = game_and_telling(delivery)
    seat = table.seat_of_user(delivery.chat_id)
    if seat is None or not seat.plays_in_private:
        return None
    is_posted = telling.step == table.step
    events = table.board.history[telling.events_from if is_posted else telling.events_until :]
    with translation.override(player_language(seat.player)):
        screen = step_copy_screen(table, events)
    silent = clock.sleeps_at(table, seat, timezone.now())
    return Call(sending(delivery.chat_id, screen, secret=True, silent=silent))
