"""The sweep that keeps games moving. Celery runs it, or else the bot does."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet, Subquery
from django.utils import timezone

from games.models import Game, Heartbeat, Seat, Status
from games.models.game import LIVE
from games.models.loaded_game import LoadedGame, save_games
from games.models.prepared.looks import finds_any
from games.services import clock, hooks, play
from games.services.endings import conclude
from games.services.seating import ready_checks

logger = logging.getLogger(__name__)

BATCH = 20
# A longer silence than this is downtime, and is given back.
DOWNTIME_FROM = timedelta(seconds=5)
RETRY_FAILED_GAME = timedelta(minutes=1)
# A clock can be decades out, and a hundred times that is no date.
_LONGEST_WORTH_WEIGHING = timedelta(days=1)


@transaction.atomic
def note_listening(now: datetime) -> None:
    """Record that every press made before `now` has been heard, and give back any downtime."""
    last = Heartbeat.objects.select_for_update().filter(name=Heartbeat.LISTENING).first()
    was_before_a_step_back = now > timezone.now() + Heartbeat.CLOCKS_AGREE_WITHIN
    if was_before_a_step_back or (last and now <= last.at):
        return
    if last and (gap := now - last.at) > DOWNTIME_FROM:
        Game.objects.give_back_downtime(last.at, now)
        Seat.objects.filter(kept_until__gt=last.at).update(kept_until=F("kept_until") + gap)
        _show_moved_deadlines(now, gap)
        for each in hooks.installed():
            each.downtime(last.at, now)
    Heartbeat.beat(Heartbeat.LISTENING, now)


def set_back(now: datetime, by: timedelta) -> None:
    """The clock has been set back. Each of a game's timers keeps the time it had left."""
    just_now = (now - Heartbeat.CLOCKS_AGREE_WITHIN, now)
    live = Game.objects.filter(status__in=LIVE)
    # A step that went out a moment after the change is already on the new time.
    live.exclude(clock_started_at__range=just_now, changed_at__range=just_now).set_timers_back(by)
    Seat.objects.filter(kept_until__gt=now).update(kept_until=F("kept_until") - by)
    Seat.objects.filter(game__status=Status.LOBBY, setup_pressed_at__isnull=False).update(
        setup_began_at=F("setup_began_at") - by, setup_pressed_at=F("setup_pressed_at") - by
    )
    is_shown = Q(reserved_until__gt=now) | Q(ready_until__gt=now)
    Game.objects.filter(Q(changed_at__gt=now) | is_shown).touch(now)
    _show_moved_deadlines(now, by)


def _show_moved_deadlines(now: datetime, by: timedelta) -> None:
    # A few seconds of a slow step are not worth an edit in every group.
    Game.objects.filter(deadline__lt=now + min(by, _LONGEST_WORTH_WEIGHING) * 100).touch(now)


def sweep() -> bool:
    """Deal with one batch of whatever is due. Returns whether there may be more."""
    more = any(
        [
            _for_each_due("closes_at", play.close_step),
            _for_each_due("deadline", _time_out),
            _for_each_due("starts_at", ready_checks.ask),
            _for_each_due("ready_until", ready_checks.close),
            _for_each_due("expires_at", _expire),
        ]
    )
    # A worker sweeps while the bot is down, when nobody can be told or heard.
    if Heartbeat.is_recent(Heartbeat.last(Heartbeat.LISTENING), DOWNTIME_FROM):
        for each in hooks.installed():
            each.sweep()
    return more


def _due(column: str, now: datetime) -> QuerySet[Game]:
    games = Game.objects.all() if column == "closes_at" else Game.objects.filter(closes_at=None)
    # Nobody runs out of time while the bot could not have heard their press. That moment is read
    # in the same statement as the deadlines, since they are set back together.
    heard_until = Subquery(Heartbeat.objects.filter(name=Heartbeat.LISTENING).values("at"))
    by = f"{column}__lte"
    return games.filter(Q(**{by: heard_until}), Q(**{by: now})).order_by(column)


def _for_each_due(column: str, act: Callable[[LoadedGame], None]) -> int:
    now = timezone.now()
    # Look before taking SQLite's write lock: nearly always nothing is due.
    if not finds_any(_due, column, now):
        return 0
    with transaction.atomic():
        loaded_games = LoadedGame.lock_all(_due(column, now)[:BATCH], skip_locked=True)
        swept = []
        for loaded in loaded_games:
            try:
                with transaction.atomic():
                    act(loaded)
                swept.append(loaded)
            except Exception:
                logger.exception("Game %s could not be swept and is postponed", loaded.game.pk)
                retry_at = timezone.now() + RETRY_FAILED_GAME
                Game.objects.filter(pk=loaded.game.pk).postpone(column, retry_at)
        save_games(swept)
    return len(loaded_games)


def _time_out(loaded: LoadedGame) -> None:
    game, now = loaded.game, timezone.now()
    if game.computers_move_at:
        # A computer that is slow to be asked has not missed its turn.
        game.deadline = now + clock.COMPUTER_DELAY
    # Time given back, or a night set since, may have moved the deadline into someone's sleep.
    elif (fair := clock.earliest_fair_end(loaded, game.clock_started_at or now)) > now:
        game.deadline = fair
        loaded.touch()
    else:
        play.time_out(loaded)


def _expire(loaded: LoadedGame) -> None:
    conclude(loaded, Status.ABANDONED if loaded.is_dealt else Status.CLOSED)
