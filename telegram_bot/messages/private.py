"""Messages for one player. They are drawn at the last moment, so no table ever holds one."""

from collections.abc import Callable

from django.utils import timezone, translation

from games import clock
from games.models import Player, Seat
from games.people import live_games_of
from games.rules.board import SECRET_PHASES
from games.table import Table
from telegram_bot.languages import player_language
from telegram_bot.messages.steps import game_and_telling
from telegram_bot.models import Delivery, Telling
from telegram_bot.outbox import Call, message_kind, sending
from telegram_bot.screens.markup import Screen
from telegram_bot.screens.prompts import games_screen, prompt_screen
from telegram_bot.screens.secrets import news_screen, own_view, role_screen


def private_call(
    delivery: Delivery, draw: Callable[[Table, Seat, Telling], Screen | None]
) -> Call | None:
    """The one way that a seat's secrets are sent: to its present holder, unforwardable."""
    table, telling = game_and_telling(delivery)
    seat = table.seat_of_user(delivery.chat_id)
    if seat is None or not table.is_playing:
        return None
    with translation.override(player_language(seat.player)):
        screen = draw(table, seat, telling)
    if screen is None:
        return None

    discreet = delivery.kind == "news" or table.board.phase in SECRET_PHASES

    def done(_message: object) -> None:
        if not seat.player.reachable and not discreet:
            Player.objects.filter(pk=seat.player_id).update(reachable=True)

    silent = clock.sleeps_at(table, seat, timezone.now())
    request = sending(delivery.chat_id, screen, secret=True, silent=silent)
    return Call(request, done, discreet=discreet)


@message_kind("role")
def role(delivery: Delivery) -> Call | None:
    return private_call(delivery, lambda table, seat, _telling: role_screen(table, seat))


@message_kind("news")
def news(delivery: Delivery) -> Call | None:
    told, swapped = delivery.payload["since"]
    return private_call(
        delivery,
        lambda table, seat, _telling: news_screen(
            table, seat, insights_told=told, swapped=bool(swapped)
        ),
    )


@message_kind("your_move")
def your_move(delivery: Delivery) -> Call | None:
    def draw(table: Table, seat: Seat, telling: Telling) -> Screen | None:
        if table.step != delivery.payload["step"] or not own_view(table, seat).awaited:
            return None
        return prompt_screen(table, seat, telling.message_id, reminder=False)

    return private_call(delivery, draw)


@message_kind("games")
def games(delivery: Delivery) -> Call | None:
    player = Player.objects.filter(telegram_id=delivery.chat_id).first()
    if player is None:
        return None
    tables = Table.read_all(live_games_of(player))
    tellings = Telling.objects.filter(pk__in=[table.game.pk for table in tables])
    messages = dict(tellings.values_list("pk", "message_id"))
    listed = [
        (table, seat, messages.get(table.game.pk))
        for table in tables
        if (seat := table.seat_of(player))
    ]
    with translation.override(player_language(player)):
        return Call(sending(delivery.chat_id, games_screen(listed), secret=True))
