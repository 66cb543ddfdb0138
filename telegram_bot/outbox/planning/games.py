"""Turning changed games into deliveries."""

import logging
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import chain

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.models import Game, Status
from games.models.loaded_game import LoadedGame
from games.models.setup import SLOW_FROM
from games.rules.board import Phase
from games.services import cancelling, clock
from telegram_bot.models import Delivery, Priority, ToldSoFar, Traffic
from telegram_bot.outbox.messages.claims import claim_news
from telegram_bot.outbox.messages.game.mentions import GroupReminder
from telegram_bot.outbox.messages.game.steps import NameAwaited, NewStep, Probe, Refresh, Repost
from telegram_bot.outbox.messages.seat.prompts import PrivateReminder
from telegram_bot.outbox.messages.setup import follow_lobby
from telegram_bot.outbox.planning.filling import calls_to_table
from telegram_bot.outbox.planning.prompts import prompts
from telegram_bot.outbox.planning.seats import briefings
from telegram_bot.outbox.planning.solo import at_table, needs_its_chat
from telegram_bot.outbox.queuing import QUIET, Outgoing, queue
from telegram_bot.screens.game.step import FEW_VOTERS

logger = logging.getLogger(__name__)

BATCH = 8
BACKLOG_SEARCHED = 1000
LOBBY_QUIET = timedelta(seconds=1.5)
_PLANNED = (
    "briefed",
    "prompted",
    "prompts_digest",
    "reminders_for",
    "private_setup",
    "is_at_table",
)


def plan_changed_games() -> bool:
    changed = Game.objects.filter(changed_at__isnull=False).order_by("changed_at")
    oldest = list(changed.values_list("pk", flat=True)[: BATCH + 1])
    if not oldest:
        return False
    first = _waited_for(changed) if len(oldest) > BATCH else []
    batch = list(dict.fromkeys([*first, *oldest]))[:BATCH]
    with transaction.atomic():
        loaded_games = LoadedGame.lock_all(changed.filter(pk__in=batch), skip_locked=True)
        ids = [loaded.game.pk for loaded in loaded_games]
        told_so_far = ToldSoFar.objects.in_bulk(ids)
        deliveries: list[Delivery] = []
        for loaded in loaded_games:
            told = told_so_far.get(loaded.game.pk) or ToldSoFar.objects.create(game=loaded.game)
            before = [getattr(told, field) for field in _PLANNED]
            try:
                deliveries += _plan(loaded, told)
            except Exception:
                logger.exception("Game %s could not be planned", loaded.game.pk)
            if before != [getattr(told, field) for field in _PLANNED]:
                told.save(update_fields=_PLANNED)
        queue(deliveries)
        Game.objects.filter(pk__in=ids).mark_looked_at()
    return bool(loaded_games)


def _waited_for(changed: QuerySet[Game]) -> list[int]:
    """In a backlog, lobbies, fast games and steps that a person brought about go first."""
    # A stored setup leaves out the default turn, which is a slow one.
    is_slow = ~Q(setup__has_key="turn_seconds") | Q(setup__turn_seconds__gte=SLOW_FROM)
    is_told_or_ran_out = ToldSoFar.objects.filter(
        Q(announcements__gte=OuterRef("announcements")) | Q(reminders_for__lte=timezone.now()),
        game=OuterRef("pk"),
    )
    newest = changed.reverse().values("pk")[:BACKLOG_SEARCHED]
    found = changed.filter(pk__in=newest).exclude(
        is_slow, Exists(is_told_or_ran_out), status=Status.PLAYING
    )
    # The rest of the batch is for the oldest, so that they are not starved.
    return list(found.values_list("pk", flat=True)[: BATCH * 3 // 4])


def _plan(loaded: LoadedGame, told: ToldSoFar) -> Iterator[Delivery]:
    group = loaded.game.group
    if group is None or group.chat_id is None:
        return
    if told.is_at_table and loaded.game.is_live:
        if not needs_its_chat(loaded, told):
            yield from at_table(loaded, told, group.chat_id)
            return
        told.is_at_table, told.reminders_for = False, None
    step = _step(loaded, told, group.chat_id)
    for delivery in chain(
        briefings(loaded, told),
        step,
        prompts(loaded, told),
        claim_news(loaded, told),
        follow_lobby(loaded, told),
        calls_to_table(loaded, told),
    ):
        if loaded.is_solo:
            delivery.traffic = Traffic.SOLO
        yield delivery


def _step(loaded: LoadedGame, told: ToldSoFar, chat_id: int) -> Iterator[Delivery]:
    """A new message, or else an edit of the last one, with its reminders."""
    game = loaded.game
    if told.announcements < game.announcements:
        traffic = Traffic.TIMEOUTS if _slow_step_ran_out(loaded, told) else Traffic.GAMES
        # Two steps can share a deadline, when both wait for the same morning.
        told.reminders_for = None
        yield NewStep(game.pk).to(chat_id, Priority.STEP, traffic=traffic)
        return
    if game.status == Status.LOBBY:
        due_at = timezone.now() + LOBBY_QUIET
        yield Refresh(game.pk).to(chat_id, Priority.ROSTER, traffic=Traffic.EDITS, due_at=due_at)
    elif game.is_live:
        due_at = timezone.now() + QUIET
        traffic = Traffic.UPKEEP if loaded.setup.is_slow else Traffic.EDITS
        yield Refresh(game.pk).to(chat_id, Priority.SPARE, traffic=traffic, due_at=due_at)
        if named_at := _time_to_name_voters(loaded, told):
            naming = NameAwaited(game.pk, loaded.step)
            yield naming.to(chat_id, Priority.SPARE, traffic=traffic, due_at=named_at)
        # An edit would go unnoticed. Once a step, since nobody sees who keeps asking.
        if told.cancel_shown_in != loaded.step and cancelling.in_favour(loaded):
            yield Repost(game.pk, instead_of=told.message_id).to(chat_id, Priority.REPLY)
    if game.deadline and game.deadline != told.reminders_for:
        for message, to, due_at in _reminders(loaded, chat_id, game.deadline):
            yield message.to(to, Priority.SPARE, traffic=Traffic.UPKEEP, due_at=due_at)
    told.reminders_for = game.deadline


def _time_to_name_voters(loaded: LoadedGame, told: ToldSoFar) -> datetime | None:
    """Once few are left, or at the reminder, but not while votes are coming in anyway."""
    board, now = loaded.board, timezone.now()
    # First voters are named from the start.
    if board.phase is not Phase.VOTE or board.is_first_vote:
        return None
    taken = now - (loaded.game.clock_started_at or now)
    usual_gap = taken / len(board.voted) if board.voted else timedelta()
    stalled_at = now + max(QUIET, min(usual_gap * 1.5, clock.step_length(loaded) / 6))
    if len(board.might_be_awaited) <= FEW_VOTERS:
        return stalled_at
    if loaded.game.deadline is None:
        return None
    reminder_at = clock.reminder_time(loaded, None)
    is_done = told.votes_when_named is not None and reminder_at <= now
    return None if is_done else max(stalled_at, reminder_at)


def _slow_step_ran_out(loaded: LoadedGame, told: ToldSoFar) -> bool:
    deadline = told.reminders_for
    return loaded.setup.is_slow and deadline is not None and deadline <= timezone.now()


def _reminders(
    loaded: LoadedGame, chat_id: int, deadline: datetime
) -> Iterator[tuple[Outgoing, int, datetime]]:
    """What, to whom and when. Queued for all who might be awaited, and dropped if they are not."""
    game_id, board = loaded.game.pk, loaded.board
    times = [clock.reminder_time(loaded, None)]
    for seat in loaded.people:
        if seat.position in board.might_be_awaited and (user := seat.player.telegram_id):
            times.append(clock.reminder_time(loaded, seat))
            yield PrivateReminder(game_id, board.step), user, times[-1]
    if not loaded.is_solo:
        yield GroupReminder(game_id, board.step), chat_id, min(times)
    # A fast game's last look comes soon enough, and a vote has an edit of its own by then.
    if loaded.setup.is_slow and (board.phase is not Phase.VOTE or board.is_first_vote):
        yield Probe(game_id, board.step), chat_id, times[0]
    last_look = deadline - clock.step_length(loaded) / 10
    yield Probe(game_id, board.step, is_late=True), chat_id, last_look
