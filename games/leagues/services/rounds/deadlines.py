"""What rounds do by themselves. It is part of every sweep, so it looks before it locks."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from games.leagues.models import Round, RoundState, RoundTable
from games.leagues.services.locks import lock_round
from games.leagues.services.rounds import lifecycle
from games.leagues.services.tables import round_tables
from games.models import Game, Status
from games.refused import Refused

logger = logging.getLogger(__name__)
_STILL_IN_LEAGUE = Q(group__membership__league=F("round__season__league"))
_Row = TypeVar("_Row", Round, RoundTable)


def sweep_rounds() -> None:
    playing = Round.objects.filter(state=RoundState.PLAYING)
    if not playing.exists():
        return
    now = timezone.now()
    _for_each(playing.filter(closes_at__lte=now), lifecycle.close_round)
    tables = _unsettled()
    # Whoever joins first is the host, and must not be able to call the others' table off.
    closed_early = Q(game__status=Status.CLOSED, game__finished_at__lt=F("game__reserved_until"))
    decided = tables.exclude(game=None).exclude(game__status=Status.LOBBY).exclude(closed_early)
    _for_each(decided, round_tables.settle)
    busy = Game.objects.filter(group=OuterRef("group"), topic=OuterRef("topic")).holding_topic()
    unopened = tables.filter(Q(game=None) | closed_early, ~Exists(busy), topic__isnull=False)
    _for_each(
        unopened.filter(_STILL_IN_LEAGUE).order_by("round", "number"), round_tables.open_table
    )
    lapsed = tables.filter(game__status=Status.LOBBY, game__reserved_until__lte=now)
    _for_each(lapsed.filter(released=False), round_tables.stop_waiting)


def tables_needing_topics() -> QuerySet[RoundTable]:
    return _unsettled().filter(_STILL_IN_LEAGUE, topic=None)


def _unsettled() -> QuerySet[RoundTable]:
    return RoundTable.objects.filter(settled=False, round__state=RoundState.PLAYING)


def _for_each(due: QuerySet[_Row], act: Callable[[_Row], None]) -> None:
    for row in due:
        try:
            with suppress(Refused), transaction.atomic():
                round = row if isinstance(row, Round) else row.round
                lock_round(round, RoundState.PLAYING, otherwise="")
                if still_due := due.filter(pk=row.pk).first():
                    act(still_due)
        except Exception:
            logger.exception("%s %s could not be swept", type(row).__name__, row.pk)
