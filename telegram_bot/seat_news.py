"""What a player must hear in private about their own place at the table."""

from collections.abc import Iterator

from games.cancelling import in_favour
from games.models import Seat, Vacancy
from games.table import Table
from telegram_bot.models import Delivery, Priority, Telling, Traffic
from telegram_bot.outbox import delivery


def seat_news(table: Table, telling: Telling) -> Iterator[Delivery]:
    game, traffic = table.game.pk, Traffic.SOLO if table.is_solo else Traffic.GAMES
    for seat in table.stints:
        for kind, news in _standing(table, seat, telling).items():
            key = f"{seat.pk}:{kind}"
            if news != telling.briefed.get(key):
                telling.briefed = {**telling.briefed, key: news}
                if news and (user := seat.player.telegram_id):
                    yield delivery(kind, user, Priority.STEP, traffic=traffic, key=game, game=game)


def step_copy(user_id: int, game_id: int) -> Delivery:
    """For a player outside the group who has asked for the step, or can be reached at last."""
    return delivery("step_copy", user_id, Priority.REPLY, key=game_id, game=game_id)


def is_offered_unasked(table: Table, seat: Seat) -> bool:
    taken_away = seat.vacancy in (Vacancy.KICKED, Vacancy.ABSENT)
    return taken_away and table.is_playing and not table.is_solo


def _standing(table: Table, seat: Seat, telling: Telling) -> dict[str, object]:
    """For each kind of message, a value that changes when there is something new to say."""
    game = table.game
    if seat.until_step is not None:
        was_told_to_return = telling.briefed.get(f"{seat.pk}:offer")
        return {"replaced": True if was_told_to_return else None}
    news: dict[str, object] = dict.fromkeys(("offer", "erasure_stands", "step_copy"))
    if is_offered_unasked(table, seat):
        news["offer"] = [seat.vacancy, game.edition]
    if game.is_live and seat.player.wants_forgetting and not seat.is_given_up:
        news["erasure_stands"] = True
    if seat.plays_in_private:
        news["step_copy"] = [game.announcements, game.notices.count(), len(in_favour(table))]
    return news
