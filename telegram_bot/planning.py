"""Turning changed games into deliveries."""

import logging
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from games import clock
from games.models import Game
from games.rules.board import SECRET_PHASES, Phase
from games.table import Table
from telegram_bot.chats import place_of
from telegram_bot.database_thread import DATABASE_TROUBLE
from telegram_bot.models import Delivery, Priority, Telling
from telegram_bot.outbox import PLANNERS, QUIET, delivery, queue

logger = logging.getLogger(__name__)

BATCH = 8
LOBBY_QUIET = timedelta(seconds=1.5)
# A mention goes just after the private reminders, by when we know whom they failed to reach.
MENTION_LAG = timedelta(seconds=2)
_PLANNED = ("briefed", "prompted", "reminders_for")


def plan_changed_games() -> bool:
    changed = Game.objects.filter(changed_at__isnull=False).order_by("changed_at")
    if not changed.exists():
        return False
    with transaction.atomic():
        tables = Table.lock_all(changed[:BATCH], skip_locked=True)
        ids = [table.game.pk for table in tables]
        tellings = Telling.objects.in_bulk(ids)
        deliveries: list[Delivery] = []
        for table in tables:
            telling = tellings.get(table.game.pk) or Telling.objects.create(game=table.game)
            before = [getattr(telling, field) for field in _PLANNED]
            try:
                deliveries += _plan(table, telling)
            except Exception:
                logger.exception("Game %s could not be planned", table.game.pk)
            if before != [getattr(telling, field) for field in _PLANNED]:
                telling.save(update_fields=_PLANNED)
        queue(deliveries)
        Game.objects.filter(pk__in=ids).update(changed_at=None)
    return bool(tables)


def run_planners() -> None:
    for plan in PLANNERS:
        try:
            plan()
        except DATABASE_TROUBLE:
            raise
        except Exception:
            logger.exception("%s failed", plan.__name__)


def _plan(table: Table, telling: Telling) -> Iterator[Delivery]:
    game = table.game
    chat_id, _topic = place_of(game)
    if table.is_playing:
        yield from _briefings(table, telling)
    if telling.announcements < game.announcements:
        # Two steps can share a deadline, when both wait for the same morning.
        telling.reminders_for = None
        yield delivery("step", chat_id, Priority.STEP, key=game.pk, game=game.pk)
        return
    if game.is_live:
        due_at = timezone.now() + (QUIET if table.is_playing else LOBBY_QUIET)
        yield delivery("edit", chat_id, Priority.SPARE, key=game.pk, due_at=due_at, game=game.pk)
    if game.deadline:
        yield from _prompts(table, telling)
    if game.deadline and game.deadline != telling.reminders_for:
        yield from _reminders(table)
    telling.reminders_for = game.deadline


def _briefings(table: Table, telling: Telling) -> Iterator[Delivery]:
    """A role for each new player, and news for each who has learned something."""
    for seat in table.people:
        me, chat_id = table.view(seat).me, seat.player.telegram_id
        assert me is not None
        news = [len(me.insights), int(table.board.lancelots_swapped)]
        told = telling.briefed.get(str(seat.pk))
        if told != news and chat_id:
            telling.briefed = {**telling.briefed, str(seat.pk): news}
            kind, about = ("role", {}) if told is None else ("news", {"since": told})
            key = table.game.pk if told is None else None
            yield delivery(kind, chat_id, Priority.STEP, key=key, game=table.game.pk, **about)


def _prompts(table: Table, telling: Telling) -> Iterator[Delivery]:
    game, board = table.game, table.board
    is_assassination = board.phase is Phase.ASSASSIN
    if place_of(game)[0] > 0 or not (table.setup.is_slow or is_assassination):
        return
    for seat in table.people:
        player = seat.player
        if (
            seat.position in board.might_be_awaited
            and telling.prompted.get(str(seat.pk)) != board.step
            and (player.notify or is_assassination)
            and player.telegram_id
            and player.reachable is not False
        ):
            telling.prompted = {**telling.prompted, str(seat.pk): board.step}
            about: dict[str, Any] = {"game": game.pk, "step": board.step}
            yield delivery("your_move", player.telegram_id, Priority.REPLY, key=game.pk, **about)


def _reminders(table: Table) -> Iterator[Delivery]:
    """Queued for everyone who might be awaited, and dropped later for those who are not."""
    game, board = table.game, table.board
    chat_id, _topic = place_of(game)
    about: dict[str, Any] = {"game": game.pk, "step": board.step}
    seats = [seat for seat in table.people if seat.position in board.might_be_awaited]
    times = {seat: clock.reminder_time(table, seat) for seat in seats}
    for seat, due_at in times.items():
        if user := seat.player.telegram_id:
            yield delivery("reminder", user, Priority.SPARE, key=game.pk, due_at=due_at, **about)
    moments = set(times.values())
    if board.phase in SECRET_PHASES:
        moments = {clock.reminder_time(table, None)}
    for number, due_at in enumerate(sorted(moments) if chat_id < 0 else ()):
        key, due_at = f"{game.pk}:{number}", due_at + MENTION_LAG
        yield delivery("mention", chat_id, Priority.SPARE, key=key, due_at=due_at, **about)
    halfway = clock.reminder_time(table, None)
    yield delivery("probe", chat_id, Priority.SPARE, key=game.pk, due_at=halfway, **about)
