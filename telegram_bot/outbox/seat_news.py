"""What a player must hear in private about their own place at the table."""

from collections.abc import Iterator

from games.models import Seat, Vacancy
from games.models.loaded_game import LoadedGame
from games.services.cancelling import in_favour
from telegram_bot.models import Delivery, Priority, Telling, Traffic
from telegram_bot.outbox.queuing import delivery


def seat_news(loaded: LoadedGame, telling: Telling) -> Iterator[Delivery]:
    game, traffic = loaded.game.pk, Traffic.SOLO if loaded.is_solo else Traffic.GAMES
    for seat in loaded.stints:
        for kind, news in _standing(loaded, seat, telling).items():
            key = f"{seat.pk}:{kind}"
            if news != telling.briefed.get(key):
                telling.briefed = {**telling.briefed, key: news}
                if news and (user := seat.player.telegram_id):
                    yield delivery(kind, user, Priority.STEP, traffic=traffic, key=game, game=game)


def step_copy(user_id: int, game_id: int) -> Delivery:
    """For a player outside the group who has asked for the step, or can be reached at last."""
    return delivery("step_copy", user_id, Priority.REPLY, key=game_id, game=game_id)


def is_offered_unasked(loaded: LoadedGame, seat: Seat) -> bool:
    taken_away = seat.vacancy in (Vacancy.KICKED, Vacancy.ABSENT)
    return taken_away and loaded.is_playing and not loaded.is_solo


def _standing(loaded: LoadedGame, seat: Seat, telling: Telling) -> dict[str, object]:
    """For each kind of message, a value that changes when there is something new to say."""
    game = loaded.game
    if seat.until_step is not None:
        was_told_to_return = telling.briefed.get(f"{seat.pk}:offer")
        return {"replaced": True if was_told_to_return else None}
    news: dict[str, object] = dict.fromkeys(("offer", "erasure_stands", "step_copy"))
    if is_offered_unasked(loaded, seat):
        news["offer"] = [seat.vacancy, game.edition]
    if game.is_live and seat.player.wants_forgetting and not seat.is_given_up:
        news["erasure_stands"] = True
    if seat.plays_in_private:
        news["step_copy"] = [game.announcements, game.notices.count(), len(in_favour(loaded))]
    return news
