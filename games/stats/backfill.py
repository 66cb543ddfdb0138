"""Writing the quests, proposals and votes of games that ended under an earlier release."""

import logging
from collections.abc import Iterable, Iterator
from typing import Self

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import QuerySet

from games.jobs.work import JobRun, Work
from games.models import Game, UnwrittenHistory
from games.models.loaded_game import LoadedGame
from games.refused import Refused
from games.stats.aftermath import write_aftermath

logger = logging.getLogger(__name__)

GAMES_A_STEP = 20


class HistoryBackfill(Work):
    title = "Write the quest history of earlier games"

    last_game: int = 0
    written: int = 0
    broken: int = 0

    @classmethod
    def needed(cls) -> Iterable[Self]:
        return [cls()] if UnwrittenHistory.objects.exists() else []

    def steps(self, run: JobRun) -> Iterator[None]:
        total = self.written + UnwrittenHistory.objects.count()
        while self._left().exists():
            with run.step(share=(self.written + self.broken) / total):
                # Locked, so that a runner that has lost the job without knowing writes none twice.
                for_now = self._left().select_for_update()[:GAMES_A_STEP]
                games = list(for_now.values_list("game", flat=True))
                written = _write(games)
                self.written += written
                self.broken += len(games) - written
                self.last_game = max(games, default=self.last_game)
            yield
        if self.broken:
            # A needed job that has failed is tried again every hour, and not at once.
            raise Refused(f"{self.broken:,} of the games cannot be read. The site’s log has which.")

    def summary(self) -> str:
        return f"Games written: {self.written:,}."

    def _left(self) -> QuerySet[UnwrittenHistory]:
        return UnwrittenHistory.objects.filter(game__gt=self.last_game).order_by("game")


def _write(games: list[int]) -> int:
    """Returns how many were not broken."""
    try:
        with transaction.atomic():
            write_aftermath(LoadedGame.read_all(Game.objects.filter(pk__in=games)))
    except (OperationalError, InterfaceError):
        # The database's trouble, and no game's.
        raise
    except Exception:
        if len(games) > 1:
            return sum(_write([game]) for game in games)
        logger.exception("The history of game %s cannot be written", games[0])
        return 0
    return len(games)
