"""Turning changed games into deliveries."""

import logging
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from games import clock
from games.models import Game
from games.rules.board import Phase
from games.table import Table
from telegram_bot.chats import place_of
from telegram_bot.database_thread import DATABASE_TROUBLE
from telegram_bot.models import Delivery, Priority, Telling
from telegram_bot.outbox import PLANNERS, QUIET, delivery, queue

logger = logging.getLogger(__name__)

BATCH = 8
LOBBY_QUIET = timedelta(seconds=1.5)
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
    if table.is_playing:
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
    if table.is_solo or not (table.setup.is_slow or is_assassination):
        return
    for seat in table.people:
        player = seat.player
        if (
            seat.position in board.might_be_awaited
            and telling.prompted.get(str(seat.pk)) != board.step
            and (player.notify or is_assassination)
            and not seat.is_given_up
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

    def spare(kind: str, to: int, due_at: datetime, key: object = game.pk) -> Delivery:
        return delivery(
            kind, to, Priority.SPARE, key=key, due_at=due_at, game=game.pk, step=board.step
        )

    times = [clock.reminder_time(table, None)]
    for seat in table.people:
        if seat.position in board.might_be_awaited and (user := seat.player.telegram_id):
            times.append(clock.reminder_time(table, seat))
            yield spare("reminder", user, times[-1])
    if not table.is_solo:
        yield spare("mention", chat_id, min(times))
    assert game.deadline is not None
    yield spare("probe", chat_id, times[0])
    last_look = game.deadline - clock.step_length(table) / 10
    yield spare("probe", chat_id, last_look, key=f"{game.pk}:late")
