"""Giving games that ended under an earlier release what a game now gets when it ends."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Self

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import QuerySet

from games.jobs.work import JobRun, Work
from games.models import Game, UnwrittenHistory
from games.models.loaded_game import LoadedGame
from games.refused import Refused
from games.stats.aftermath import write_aftermath
from games.stats.collection import fill_in_awards
from games.stats.models import SeatSummary

logger = logging.getLogger(__name__)

GAMES_A_STEP = 20


class Backfill(Work):
    """It starts by itself, and goes through the games that lack something in order."""

    last_game: int = 0
    written: int = 0
    broken: int = 0

    @classmethod
    def lacking(cls) -> QuerySet[Any]:
        """Rows with a `game`, which `write` takes off this list."""
        raise NotImplementedError

    def write(self, loaded_games: Sequence[LoadedGame]) -> None:
        raise NotImplementedError

    @classmethod
    def needed(cls) -> Iterable[Self]:
        return [cls()] if cls.lacking().exists() else []

    def steps(self, run: JobRun) -> Iterator[None]:
        total = self.written + self.lacking().values("game").distinct().count()
        while self._left().exists():
            with run.step(share=(self.written + self.broken) / total):
                games = self._next_games()
                written = self._write_unbroken(games)
                self.written += written
                self.broken += len(games) - written
                self.last_game = max(games, default=self.last_game)
            yield
        if self.broken:
            # A needed job that has failed is tried again every hour, and not at once.
            raise Refused(f"{self.broken:,} of the games cannot be read. The site’s log has which.")

    def summary(self) -> str:
        return f"Games written: {self.written:,}."

    def _left(self) -> QuerySet[Any]:
        return self.lacking().filter(game__gt=self.last_game).order_by("game")

    def _next_games(self) -> list[int]:
        games = self._left().values_list("game", flat=True)
        # Locked, so that a runner that has lost the job without knowing writes none twice.
        locked = games.filter(game__in=list(games.distinct()[:GAMES_A_STEP])).select_for_update()
        return sorted(set(locked))

    def _write_unbroken(self, games: list[int]) -> int:
        """Returns how many were not broken."""
        try:
            with transaction.atomic():
                self.write(LoadedGame.read_all(Game.objects.filter(pk__in=games)))
        except (OperationalError, InterfaceError):
            # The database's trouble, and no game's.
            raise
        except Exception:
            if len(games) > 1:
                return sum(self._write_unbroken([game]) for game in games)
            logger.exception("%s: game %s cannot be written", self.title, games[0])
            return 0
        return len(games)


class HistoryBackfill(Backfill):
    title = "Write the quest history of earlier games"

    @classmethod
    def lacking(cls) -> QuerySet[UnwrittenHistory]:
        return UnwrittenHistory.objects.all()

    def write(self, loaded_games: Sequence[LoadedGame]) -> None:
        write_aftermath(loaded_games)


class AwardBackfill(Backfill):
    title = "Give earlier games their awards"

    @classmethod
    def lacking(cls) -> QuerySet[SeatSummary]:
        return SeatSummary.objects.filter(award=None)

    def write(self, loaded_games: Sequence[LoadedGame]) -> None:
        fill_in_awards(loaded_games)
