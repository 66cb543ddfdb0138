"""What rounds do by themselves. It is part of every sweep, so it looks before it locks."""

import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from typing import TypeVar

from django.db import OperationalError, transaction
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from games.leagues.models import CheckIn, Hitch, Round, RoundState, RoundTable
from games.leagues.services.locks import lock_open_season
from games.leagues.services.rounds import lifecycle, unattended
from games.leagues.services.tables import attendance, round_tables
from games.leagues.services.tables.kept_out import is_kept_out
from games.leagues.services.tables.one_each import plays_elsewhere
from games.models import Game, Seat, Status
from games.models.prepared.looks import finds_any
from games.refused import Refused

logger = logging.getLogger(__name__)
_STILL_IN_LEAGUE = Q(group__membership__league=F("round__season__league"))
# Whoever joins first is the host, and must not be able to call the others' table off.
_CLOSED_EARLY = Q(game__status=Status.CLOSED, game__finished_at__lt=F("game__reserved_until"))
_Row = TypeVar("_Row", Round, RoundTable)


def sweep_rounds() -> None:
    now = timezone.now()
    for due, act in (
        (_to_close, lifecycle.close_round),
        (_to_draw, unattended.draw_and_publish),
        (_to_open, unattended.open_check_in),
    ):
        if finds_any(due, now):
            _for_each(due(now), act)
    if finds_any(_unsettled_in_open_seasons):
        _sweep_tables(now)


def _to_close(now: datetime) -> QuerySet[Round]:
    return _rounds().filter(state=RoundState.PLAYING, closes_at__lte=now)


def _to_draw(now: datetime) -> QuerySet[Round]:
    return _unaided().filter(state__in=(RoundState.CHECK_IN, RoundState.DRAWN), draws_at__lte=now)


def _to_open(now: datetime) -> QuerySet[Round]:
    return _unaided().filter(state=RoundState.SCHEDULED, opens_at__lte=now)


def _unaided() -> QuerySet[Round]:
    """One that is stuck waits for an organiser, since a draw is too costly to try every second."""
    return _rounds().exclude(hitch=Hitch.STUCK)


def _rounds() -> QuerySet[Round]:
    return Round.objects.filter(season__closed_at=None)


def _unsettled_in_open_seasons() -> QuerySet[RoundTable]:
    return _unsettled().filter(round__season__closed_at=None)


def give_back_downtime(since: datetime, until: datetime) -> None:
    if until - since > unattended.HARMLESS_DELAY:
        round_tables.keep_seats_longer(since, until - since)
        unattended.give_back_check_in(_rounds(), since)


def tables_needing_topics() -> QuerySet[RoundTable]:
    return _unsettled().filter(_STILL_IN_LEAGUE, topic=None)


def _sweep_tables(now: datetime) -> None:
    tables, drawn = _unsettled(), CheckIn.objects.filter(table=OuterRef("pk"))
    # Building the queries below takes milliseconds, and most of the time few of them apply.
    found = set(tables.values_list("in_person", "game__status"))
    online = {status for in_person, status in found if not in_person}
    if online - {None, Status.LOBBY}:
        decided = tables.exclude(game=None).exclude(game__status=Status.LOBBY)
        _for_each(decided.exclude(_CLOSED_EARLY), attendance.settle)
    still_to_come = Q(in_person=False) | Q(round__meets_at__gt=now)
    left = Exists(drawn.filter(attendance.HAS_LEFT_SEASON))
    _for_each(tables.filter(still_to_come, left), round_tables.drop_those_who_left)
    if online & {None, Status.CLOSED}:
        busy = Game.objects.filter(group=OuterRef("group"), topic=OuterRef("topic")).holding_topic()
        unopened = tables.filter(Q(game=None) | _CLOSED_EARLY, _STILL_IN_LEAGUE, Exists(drawn))
        ready = unopened.filter(~Exists(busy), topic__isnull=False).order_by("round", "number")
        _for_each(ready, round_tables.open_table)
    if Status.LOBBY in online:
        kept = tables.filter(game__status=Status.LOBBY, released=False)
        _for_each(_with_nobody_to_wait_for(kept, now), round_tables.stop_waiting)
        # One that others are queuing behind must give way in the end.
        behind = tables.filter(game=None, group=OuterRef("group"), topic=OuterRef("topic"))
        lapsing = tables.filter(~Exists(behind), game__expires_at__lt=F("round__closes_at"))
        # This follows every Join, so it does without the league's lock.
        for table in lapsing.filter(game__status=Status.LOBBY):
            round_tables.keep_open(table)


def _with_nobody_to_wait_for(kept: QuerySet[RoundTable], now: datetime) -> QuerySet[RoundTable]:
    """Their time is up, or everyone who can join has, and they still cannot start."""
    drawn = CheckIn.objects.filter(table=OuterRef("pk"))
    seated = Seat.objects.filter(game=OuterRef("table__game"), player=OuterRef("player"))
    cannot_join = attendance.IS_NOT_ON_TELEGRAM | is_kept_out() | plays_elsewhere()
    awaited = drawn.exclude(cannot_join).filter(~Exists(seated))
    cannot_start = Exists(drawn.filter(cannot_join)) | Q(
        size__lt=F("round__season__fewest_players")
    )
    return kept.alias(size=Count("check_ins")).filter(
        Q(game__reserved_until__lte=now) | (~Exists(awaited) & cannot_start)
    )


def _unsettled() -> QuerySet[RoundTable]:
    return RoundTable.objects.filter(settled=False, round__state=RoundState.PLAYING)


def _for_each(due: QuerySet[_Row], act: Callable[[_Row], None]) -> None:
    for row in due:
        round = row if isinstance(row, Round) else row.round
        try:
            with transaction.atomic():
                lock_open_season(round.season)
                if still_due := due.filter(pk=row.pk).first():
                    act(still_due)
        except Refused:
            # A table is refused while another game has its spot, and tries again.
            if row is round:
                _ask_organisers(round)
        except Exception as error:
            logger.exception("%s %s could not be swept", type(row).__name__, row.pk)
            if not isinstance(error, OperationalError):
                _ask_organisers(round)


def _ask_organisers(round: Round) -> None:
    with suppress(OperationalError), transaction.atomic():
        unattended.ask_organisers(round, Hitch.STUCK)
