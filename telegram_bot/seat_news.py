"""What a player must hear in private about their own place at the table."""

from collections.abc import Iterator

from games.models import Seat, Vacancy
from games.removals import is_welcome_in_private
from games.table import Table
from telegram_bot.models import Delivery, Priority, Telling, Traffic
from telegram_bot.outbox import delivery


def seat_news(table: Table, telling: Telling) -> Iterator[Delivery]:
    game, traffic = table.game.pk, Traffic.SOLO if table.is_solo else Traffic.GAMES
    for seat in table.people:
        for kind, news in _standing(table, seat).items():
            key = f"{seat.pk}:{kind}"
            if news != telling.briefed.get(key):
                telling.briefed = {**telling.briefed, key: news}
                if news and (chat_id := seat.player.telegram_id):
                    yield delivery(
                        kind, chat_id, Priority.STEP, traffic=traffic, key=game, game=game
                    )


def plays_in_private(table: Table, seat: Seat) -> bool:
    return seat.thrown_out and is_welcome_in_private(table, seat)


def is_offered_unasked(table: Table, seat: Seat) -> bool:
    taken_away = seat.vacancy in (Vacancy.KICKED, Vacancy.ABSENT)
    return taken_away and table.is_playing and not table.is_solo


def _standing(table: Table, seat: Seat) -> dict[str, object]:
    """For each kind of message, a value that changes when there is something new to say."""
    plays_on = table.game.is_live and seat.player.wants_forgetting and not seat.is_given_up
    return {
        "offer": seat.vacancy if is_offered_unasked(table, seat) else None,
        "erasure_stands": plays_on or None,
        "step_copy": table.game.announcements if plays_in_private(table, seat) else None,
    }
