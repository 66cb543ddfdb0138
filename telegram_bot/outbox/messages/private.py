"""Messages for one player. They are drawn at the last moment, so no table ever holds one."""

from collections.abc import Callable

from django.utils import timezone, translation

from games.models import Player, Seat
from games.models.loaded_game import LoadedGame
from games.rules.board import SECRET_PHASES
from games.services import clock
from games.services.people.players import live_games_of
from telegram_bot.models import Delivery, Telling
from telegram_bot.outbox.messages.steps import game_and_telling
from telegram_bot.outbox.queuing import Call, message_kind, sending
from telegram_bot.screens.game.prompts import games_screen, prompt_screen
from telegram_bot.screens.game.secrets import news_screen, own_view, role_screen
from telegram_bot.screens.languages import player_language
from telegram_bot.screens.markup import Screen


def private_call(
    delivery: Delivery, draw: Callable[[LoadedGame, Seat, Telling], Screen | None]
) -> Call | None:
    """The one way that a seat's secrets are sent: to its present holder, unforwardable."""
    loaded, telling = game_and_telling(delivery)
    seat = loaded.seat_of_user(delivery.chat_id)
    if seat is None or not loaded.is_playing:
        return None
    with translation.override(player_language(seat.player)):
        screen = draw(loaded, seat, telling)
    if screen is None:
        return None

    discreet = delivery.kind == "news" or loaded.board.phase in SECRET_PHASES

    def done(_message: object) -> None:
        if not seat.player.reachable and not discreet:
            Player.objects.filter(pk=seat.player_id).update(reachable=True)

    silent = clock.sleeps_at(loaded, seat, timezone.now())
    request = sending(delivery.chat_id, screen, secret=True, silent=silent)
    return Call(request, done, discreet=discreet)


@message_kind("role")
def role(delivery: Delivery) -> Call | None:
    return private_call(delivery, lambda loaded, seat, _telling: role_screen(loaded, seat))


@message_kind("news")
def news(delivery: Delivery) -> Call | None:
    told, swapped = delivery.payload["since"]
    return private_call(
        delivery,
        lambda loaded, seat, _telling: news_screen(
            loaded, seat, insights_told=told, swapped=bool(swapped)
        ),
    )


@message_kind("your_move")
def your_move(delivery: Delivery) -> Call | None:
    def draw(loaded: LoadedGame, seat: Seat, telling: Telling) -> Screen | None:
        if loaded.step != delivery.payload["step"] or not own_view(loaded, seat).awaited:
            return None
        return prompt_screen(loaded, seat, telling.message_id, reminder=False)

    return private_call(delivery, draw)


@message_kind("games")
def games(delivery: Delivery) -> Call | None:
    player = Player.objects.filter(telegram_id=delivery.chat_id).first()
    if player is None:
        return None
    loaded_games = LoadedGame.read_all(live_games_of(player))
    tellings = Telling.objects.filter(pk__in=[loaded.game.pk for loaded in loaded_games])
    messages = dict(tellings.values_list("pk", "message_id"))
    listed = [
        (loaded, seat, messages.get(loaded.game.pk))
        for loaded in loaded_games
        if (seat := loaded.seat_of(player))
    ]
    with translation.override(player_language(player)):
        return Call(sending(delivery.chat_id, games_screen(listed), secret=True))
