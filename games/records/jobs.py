"""Importing records as a job."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.urls import reverse

from games.jobs.work import JobRun, Work
from games.records.importing import Progress, import_games

REFUSALS_SHOWN = 500


class ImportRecords(Work):
    title = "Import games"

    source: str
    progress: Progress = Progress()
    refusals: list[str] = []

    def steps(self, run: JobRun) -> Iterator[None]:
        @contextmanager
        def saving(progress: Progress) -> Iterator[None]:
            with run.step(progress.share):
                yield
                self.progress = progress
                self.refusals += map(str, progress.refusals[: REFUSALS_SHOWN - len(self.refusals)])

        with run.input() as file:
            for _batch in import_games(file, source=self.source, after=self.progress, step=saving):
                yield

    def summary(self) -> str:
        return f"{self.progress}."

    def problems(self) -> list[str]:
        unlisted = self.progress.refused - len(self.refusals)
        return self.refusals + [f"The last {unlisted:,} refusals are not listed."] * bool(unlisted)

    def leads_to(self) -> str:
        return reverse("admin:games_game_changelist")
