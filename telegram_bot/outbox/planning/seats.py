"""What a player must hear in private: their role, what they learn, and news of their seat."""

from collections.abc import Iterator

from msgspec.structs import replace

from games.models import Seat
from games.models.loaded_game import LoadedGame
from games.services.cancelling import in_favour
from telegram_bot.models import Briefing, Delivery, Learned, Priority, ToldSoFar, Traffic
from telegram_bot.outbox.messages.game.base import AboutGame
from telegram_bot.outbox.messages.game.private import YouLearned, YourRole
from telegram_bot.outbox.messages.seat.standing import (
    ErasureStands,
    SeatOnOffer,
    SeatTaken,
    StepCopy,
    is_offered_unasked,
)


def briefings(loaded: LoadedGame, told: ToldSoFar) -> Iterator[Delivery]:
    for seat in loaded.stints:
        before = told.briefing_of(seat)
        after = _up_to_date(before, loaded, seat)
        if after == before:
            continue
        told.note_briefing(seat, after)
        if chat_id := seat.player.telegram_id:
            for message in _messages(loaded.game.pk, before, after):
                yield message.to(chat_id, Priority.STEP, traffic=Traffic.GAMES)


def _up_to_date(before: Briefing, loaded: LoadedGame, seat: Seat) -> Briefing:
    if seat.until_step is not None:
        # Only someone who was told to come back needs to hear that it is too late.
        return replace(before, replaced=before.offer is not None)
    game = loaded.game
    return Briefing(
        learned=_learned(loaded, seat) or before.learned,
        offer=(seat.vacancy, game.edition) if is_offered_unasked(loaded, seat) else None,
        erasure_stands=game.is_live and seat.player.wants_forgetting and not seat.is_given_up,
        step_copy=_step_shown(loaded) if seat.plays_in_private else None,
    )


def _learned(loaded: LoadedGame, seat: Seat) -> Learned | None:
    # A lesson tells the role in its first step.
    if not (loaded.is_playing and seat.player.telegram_id) or loaded.setup.is_lesson:
        return None
    # The seat can still be shown a side. That waits for a pardon, or for a substitute.
    if seat.is_barred:
        return None
    me = loaded.view(seat).me
    assert me is not None
    return Learned(len(me.insights), int(loaded.board.lancelots_swapped))


def _step_shown(loaded: LoadedGame) -> tuple[int, int, int]:
    return loaded.game.announcements, loaded.game.notices.count(), len(in_favour(loaded))


def _messages(game_id: int, before: Briefing, after: Briefing) -> Iterator[AboutGame]:
    if after.learned != before.learned:
        yield YouLearned(game_id, before.learned) if before.learned else YourRole(game_id)
    if after.offer and after.offer != before.offer:
        yield SeatOnOffer(game_id)
    if after.replaced and not before.replaced:
        yield SeatTaken(game_id)
    if after.erasure_stands and not before.erasure_stands:
        yield ErasureStands(game_id)
    if after.step_copy and after.step_copy != before.step_copy:
        yield StepCopy(game_id)
