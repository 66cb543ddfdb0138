"""Who is asked in private for their move, whose prompt is edited, and who hears the ending."""

import hashlib
from collections.abc import Collection, Iterator

import msgspec
from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone
from msgspec.structs import replace

from games.models import Seat
from games.models.loaded_game import LoadedGame
from games.models.prepared.looks import finds_any
from games.rules.ahead.plots import open_ahead
from games.rules.board import Phase, PlotGiven
from games.rules.timeline import plot_turns, timeline
from games.stats.collection import with_unannounced_awards
from telegram_bot.models import Delivery, Priority, Prompt, Staleness, ToldSoFar, Traffic
from telegram_bot.outbox.messages.seat.edits import RefreshPrompt
from telegram_bot.outbox.messages.seat.prompts import YourEnding, YourMove
from telegram_bot.outbox.queuing import QUIET, queue

EDITS_AT_ONCE = 64
_MARK_STALE = f"""
UPDATE {Prompt._meta.db_table}
SET staleness = CASE WHEN seat_id IN ({{watched}})
    THEN {Staleness.WATCHED} ELSE {Staleness.STALE} END
WHERE seat_id IN ({{seats}}) AND staleness < {Staleness.WATCHED}
"""


def prompts(loaded: LoadedGame, told: ToldSoFar) -> Iterator[Delivery]:
    if loaded.is_solo or not loaded.is_dealt:
        return
    if told.prompts_digest != (digest := _digest(loaded, told)):
        told.prompts_digest = digest
        mark_stale([seat.pk for seat in loaded.stints])
    is_posted = told.announcements >= loaded.game.announcements
    if loaded.is_playing and is_posted:
        yield from _moves(loaded, told)
    elif not (loaded.is_playing or is_posted):
        yield from _endings(loaded, told)


def mark_stale(seat_ids: Collection[int], *, watched: Collection[int] = ()) -> None:
    """It leaves no trace in the game's row. Through the ORM it added a fifth to a lone vote."""
    if not seat_ids:
        return
    # No seat has the id 0, which keeps the list from being empty.
    statement = _MARK_STALE.format(watched=_marks((0, *watched)), seats=_marks(seat_ids))
    with connection.cursor() as cursor:
        cursor.execute(statement, [0, *watched, *seat_ids])


def _marks(values: Collection[int]) -> str:
    return ", ".join(["%s"] * len(values))


def _stale() -> QuerySet[Prompt]:
    return Prompt.objects.filter(staleness__gt=Staleness.FRESH).order_by("-staleness")


def plan_stale_prompts() -> bool:
    # Look before taking SQLite's write lock.
    if not finds_any(_stale):
        return False
    with transaction.atomic():
        locked = _stale().select_for_update(of=["self"], skip_locked=True)
        columns = locked.values_list("pk", "seat__game", "seat__player__telegram_id", "staleness")
        found = list(columns[:EDITS_AT_ONCE])
        Prompt.objects.filter(pk__in=[row[0] for row in found]).update(staleness=Staleness.FRESH)
        queue(_edit(pk, game, chat, staleness) for pk, game, chat, staleness in found if chat)
    return bool(found)


def _edit(seat_id: int, game_id: int, chat_id: int, staleness: int) -> Delivery:
    if staleness == Staleness.WATCHED:
        return RefreshPrompt(game_id, seat_id, is_watched=True).to(chat_id, Priority.REPLY)
    edit, due_at = RefreshPrompt(game_id, seat_id), timezone.now() + QUIET
    return edit.to(chat_id, Priority.SPARE, traffic=Traffic.OLD_PROMPTS, due_at=due_at)


def _digest(loaded: LoadedGame, told: ToldSoFar) -> str:
    """One player's vote changes nobody else's prompt."""
    game, seats = loaded.game, [(seat.pk, seat.vacancy) for seat in loaded.stints]
    shown = replace(loaded.board, voted=()), seats, game.deadline, game.paused, told.message_id
    return hashlib.blake2b(msgspec.json.encode(shown), digest_size=16).hexdigest()


def _moves(loaded: LoadedGame, told: ToldSoFar) -> Iterator[Delivery]:
    board = loaded.board
    is_assassination = board.phase is Phase.ASSASSIN
    if not (loaded.setup.is_slow or is_assassination):
        return
    # Never a step's priority: those are counted in public, and who is prompted can be a secret.
    priority, traffic = (
        (Priority.UNASKED, Traffic.PROMPTS)
        if loaded.setup.is_slow
        else (Priority.REPLY, Traffic.GAMES)
    )
    for seat, chat_id in _unprompted(loaded, told):
        is_wanted = (seat.player.notify and not seat.thrown_out) or is_assassination
        if is_wanted and (
            seat.position in board.might_be_awaited or _may_go_early(loaded, told, seat)
        ):
            told.note_prompted(seat, board.step)
            yield YourMove(loaded.game.pk, board.step).to(chat_id, priority, traffic=traffic)


def _may_go_early(loaded: LoadedGame, told: ToldSoFar, seat: Seat) -> bool:
    """Nobody need wait for a first voter, nor with a new plot card for another holder."""
    board = loaded.board
    if board.is_first_vote:
        return True
    if board.asked is None or board.proposal:
        return False
    cards = {ask.card for ask in open_ahead(board) if ask.seat == seat.position}
    return any(
        isinstance(gift := turn.event, PlotGiven)
        and gift.holder == seat.position
        and gift.card in cards
        and not told.was_prompted_after(seat, turn.step)
        for turn in plot_turns(timeline(loaded.view()))
    )


def _endings(loaded: LoadedGame, told: ToldSoFar) -> Iterator[Delivery]:
    """In a live game people are in the group, unless they have been getting prompts."""
    with_prompt = Prompt.objects.filter(seat__in=loaded.seats).values_list("pk", flat=True)
    awarded = () if loaded.setup.is_slow else with_unannounced_awards(loaded)
    for seat, chat_id in _unprompted(loaded, told):
        has_news = seat.pk in with_prompt or seat.player_id in awarded
        # Whoever was thrown out of the group gets a copy of each of its steps.
        if not seat.thrown_out and (loaded.setup.is_slow or has_news):
            told.note_prompted(seat, loaded.step)
            yield YourEnding(loaded.game.pk).to(chat_id, Priority.UNASKED)


def _unprompted(loaded: LoadedGame, told: ToldSoFar) -> Iterator[tuple[Seat, int]]:
    """Those who can be written to, and have not been in this step, with their chats."""
    for seat in loaded.people:
        player = seat.player
        is_present = not seat.is_given_up and player.reachable is not False
        if player.telegram_id and is_present and not told.was_prompted(seat, loaded.step):
            yield seat, player.telegram_id
