"""Importing records as a job, and the preview that comes before it."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from io import BytesIO
from itertools import islice
from typing import NamedTuple

from django.urls import reverse

from games.jobs import files
from games.jobs.work import JobRun, Work
from games.models import Job
from games.records.format import Refusal
from games.records.importing import Progress, from_source, import_games, sort_out
from games.records.reading import MEGABYTE, FileLimits, read_records
from games.wording.names import readable

REFUSALS_SHOWN = 500
# As much as can be checked while a page is drawn, and the chunks that are sure to hold it.
PREVIEWED = FileLimits(lines=200, unpacked=2 * MEGABYTE, parts=15_000)
_CHUNKS_PREVIEWED = 4


class RecordsPreview(NamedTuple):
    new: int
    known: int
    refusals: list[Refusal]
    names: list[str]
    first: datetime | None
    last: datetime | None
    is_whole: bool

    @property
    def has_games(self) -> bool:
        return bool(self.new or self.known or not self.is_whole)


def preview_records(job: Job, source: str) -> RecordsPreview:
    start = b"".join(islice(files.pieces(job, is_output=False), _CHUNKS_PREVIEWED))
    read = [from_source(outcome, source) for outcome in read_records(BytesIO(start), PREVIEWED)]
    within = [each for each in read if not (isinstance(each, Refusal) and each.is_last)]
    games, new, refusals = sort_out(within)
    names = {
        (game.record.source, seat.player): readable(seat.name or seat.player)
        for game in games
        for seat in game.record.seats
    }
    return RecordsPreview(
        new=len(new),
        known=len(games) - len(new),
        refusals=refusals,
        names=sorted(names.values()),
        first=min((game.record.started_at for game in games), default=None),
        last=max((game.record.started_at for game in games), default=None),
        is_whole=len(within) == len(read),
    )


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

    def preview(self, job: Job) -> RecordsPreview:
        return preview_records(job, self.source)

    def summary(self) -> str:
        return f"{self.progress}."

    def problems(self) -> list[str]:
        unlisted = self.progress.refused - len(self.refusals)
        return self.refusals + [f"The last {unlisted:,} refusals are not listed."] * bool(unlisted)

    def leads_to(self) -> str:
        return reverse("admin:games_game_changelist")
