"""Turning changed games into deliveries."""

import logging
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.models import Game, Status
from games.models.loaded_game import LoadedGame
from games.models.setup import SLOW_FROM
from games.rules.board import Phase
from games.services import clock
from telegram_bot.database_thread import DATABASE_TROUBLE
from telegram_bot.models import Delivery, Priority, Telling, Traffic
from telegram_bot.outbox.chats import place_of
from telegram_bot.outbox.queuing import PLANNERS, QUIET, delivery, queue
from telegram_bot.outbox.seat_news import seat_news

logger = logging.getLogger(__name__)

BATCH = 8
BACKLOG_SEARCHED = 1000
LOBBY_QUIET = timedelta(seconds=1.5)
_PLANNED = ("briefed", "prompted", "reminders_for")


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
        tellings = Telling.objects.in_bulk(ids)
        deliveries: list[Delivery] = []
        for loaded in loaded_games:
            telling = tellings.get(loaded.game.pk) or Telling.objects.create(game=loaded.game)
            before = [getattr(telling, field) for field in _PLANNED]
            try:
                deliveries += _plan(loaded, telling)
            except Exception:
                logger.exception("Game %s could not be planned", loaded.game.pk)
            if before != [getattr(telling, field) for field in _PLANNED]:
                telling.save(update_fields=_PLANNED)
        queue(deliveries)
        Game.objects.filter(pk__in=ids).mark_looked_at()
    return bool(loaded_games)


def run_planners() -> None:
    for plan in PLANNERS:
        try:
            plan()
        except DATABASE_TROUBLE:
            raise
        except Exception:
            logger.exception("%s failed", plan.__name__)


def _waited_for(changed: QuerySet[Game]) -> list[int]:
    """In a backlog, lobbies, fast games and steps that a person brought about go first."""
    # A stored setup leaves out the default turn, which is a slow one.
    is_slow = ~Q(setup__has_key="turn_seconds") | Q(setup__turn_seconds__gte=SLOW_FROM)
    is_told_or_ran_out = Telling.objects.filter(
        Q(announcements__gte=OuterRef("announcements")) | Q(reminders_for__lte=timezone.now()),
        game=OuterRef("pk"),
    )
    newest = changed.reverse().values("pk")[:BACKLOG_SEARCHED]
    found = changed.filter(pk__in=newest).exclude(
        is_slow, Exists(is_told_or_ran_out), status=Status.PLAYING
    )
    # The rest of the batch is for the oldest, so that they are not starved.
    return list(found.values_list("pk", flat=True)[: BATCH * 3 // 4])


def _plan(loaded: LoadedGame, telling: Telling) -> Iterator[Delivery]:
    game = loaded.game
    if game.group is None or game.group.chat_id is None:
        return
    chat_id, _topic = place_of(game)
    if loaded.is_playing:
        yield from _briefings(loaded, telling)
    yield from seat_news(loaded, telling)
    if telling.announcements < game.announcements:
        traffic = Traffic.TIMEOUTS if _slow_step_ran_out(loaded, telling) else Traffic.GAMES
        # Two steps can share a deadline, when both wait for the same morning.
        telling.reminders_for = None
        yield _about(loaded, traffic)("step", chat_id, Priority.STEP)
        return
    if game.is_live:
        due_at = timezone.now() + (QUIET if loaded.is_playing else LOBBY_QUIET)
        traffic = Traffic.UPKEEP if loaded.is_playing and loaded.setup.is_slow else Traffic.EDITS
        yield _about(loaded, traffic)("edit", chat_id, Priority.SPARE, due_at=due_at)
    if loaded.is_playing:
        yield from _prompts(loaded, telling)
    if game.deadline and game.deadline != telling.reminders_for:
        yield from _reminders(loaded)
    telling.reminders_for = game.deadline


def _about(loaded: LoadedGame, traffic: Traffic) -> partial[Delivery]:
    """Makes a game's deliveries, one of each kind to a chat. `traffic` is for a group's game."""
    pk = loaded.game.pk
    return partial(delivery, traffic=Traffic.SOLO if loaded.is_solo else traffic, key=pk, game=pk)


def _slow_step_ran_out(loaded: LoadedGame, telling: Telling) -> bool:
    deadline = telling.reminders_for
    return loaded.setup.is_slow and deadline is not None and deadline <= timezone.now()


def _briefings(loaded: LoadedGame, telling: Telling) -> Iterator[Delivery]:
    """A role for each new player, and news for each who has learned something."""
    for seat in loaded.people:
        me, chat_id = loaded.view(seat).me, seat.player.telegram_id
        assert me is not None
        news = [len(me.insights), int(loaded.board.lancelots_swapped)]
        told = telling.briefed.get(str(seat.pk))
        if told != news and chat_id:
            telling.briefed = {**telling.briefed, str(seat.pk): news}
            kind, about = ("role", {}) if told is None else ("news", {"since": told})
            key = loaded.game.pk if told is None else None
            yield _about(loaded, Traffic.GAMES)(kind, chat_id, Priority.STEP, key=key, **about)


def _prompts(loaded: LoadedGame, telling: Telling) -> Iterator[Delivery]:
    board = loaded.board
    is_assassination = board.phase is Phase.ASSASSIN
    if loaded.is_solo or not (loaded.setup.is_slow or is_assassination):
        return
    # Never a step's priority: those are counted in public, and who is prompted can be a secret.
    priority, traffic = (
        (Priority.UNASKED, Traffic.PROMPTS)
        if loaded.setup.is_slow
        else (Priority.REPLY, Traffic.GAMES)
    )
    for seat in loaded.people:
        player = seat.player
        if (
            seat.position in board.might_be_awaited
            and telling.prompted.get(str(seat.pk)) != board.step
            and ((player.notify and not seat.thrown_out) or is_assassination)
            and not seat.is_given_up
            and player.telegram_id
            and player.reachable is not False
        ):
            telling.prompted = {**telling.prompted, str(seat.pk): board.step}
            yield _about(loaded, traffic)(
                "your_move", player.telegram_id, priority, step=board.step
            )


def _reminders(loaded: LoadedGame) -> Iterator[Delivery]:
    """Queued for everyone who might be awaited, and dropped later for those who are not."""
    game, board = loaded.game, loaded.board
    chat_id, _topic = place_of(game)
    upkeep = _about(loaded, Traffic.UPKEEP)

    def spare(kind: str, to: int, due_at: datetime, key: object = game.pk) -> Delivery:
        return upkeep(kind, to, Priority.SPARE, key=key, due_at=due_at, step=board.step)

    times = [clock.reminder_time(loaded, None)]
    for seat in loaded.people:
        if seat.position in board.might_be_awaited and (user := seat.player.telegram_id):
            times.append(clock.reminder_time(loaded, seat))
            yield spare("reminder", user, times[-1])
    if not loaded.is_solo:
        yield spare("mention", chat_id, min(times))
    assert game.deadline is not None
    yield spare("probe", chat_id, times[0])
    last_look = game.deadline - clock.step_length(loaded) / 10
    yield spare("probe", chat_id, last_look, key=f"{game.pk}:late")
