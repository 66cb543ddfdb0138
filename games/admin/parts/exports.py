"""A list as a download: at once if it is short, and else from a job.

A job's input is the ids of the rows that its owner was shown, in order.
"""

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from typing import Any, Protocol, Self, cast

import msgspec
from django.apps import apps
from django.contrib import admin, messages
from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from msgspec.structs import replace

from games.access.sight import administered_groups
from games.downloads.responses import download_headers
from games.downloads.spreadsheets import spreadsheet_response, write_spreadsheet
from games.jobs.files import whole_input
from games.jobs.queuing import queue_job
from games.jobs.work import JobRun, Work, request_by
from games.leagues.services.scope import visible_leagues
from games.models import Game, Job, Notice, Player
from games.records.exporting import exportable_ids, lines_by_game
from games.records.sizes import stored_rows
from games.refused import Refused

ROWS_A_BATCH = 500
# Up to about a third of a second's work is done in the request.
SHORT_LIST, FEW_RECORDS, FEW_RECORDS_ROWS = 1_000, 400, 20_000


class ExportedList(Protocol):
    def export_heading(self, about: Sequence[int]) -> Sequence[str]: ...

    def export_rows(
        self, request: HttpRequest, ids: list[int], about: Sequence[int]
    ) -> Iterable[Sequence[Any]]: ...


class _Export(Work, kw_only=True):
    # "game", "player" or "group".
    model: str
    name: str
    total: int
    # The leagues, and the groups administered, through which its owner saw the rows.
    # None for a superuser.
    leagues: list[int] | None
    groups: tuple[int, ...] | None = ()
    # The players whose roles and results it shows.
    about: tuple[int, ...] = ()
    done: int = 0

    def summary(self) -> str:
        return f"{self.done:,} of {self.total:,} {self.model}s."

    def download_name(self) -> str:
        return self.name

    def leads_to(self) -> str:
        return reverse(f"admin:games_{self.model}_changelist")

    def is_allowed(self, user: User) -> bool:
        if user.is_superuser:
            return True
        request = request_by(user)
        return _are_among(self.leagues, visible_leagues(request)) and _are_among(
            self.groups, administered_groups(request)
        )

    def without(self, player: Player, job: Job) -> Self | None:
        names_them = not _rows_naming(player, self.model).isdisjoint(_ids_of(job))
        return replace(self, done=0) if names_them else None


class ExportRecords(_Export):
    title = "Export records"

    def steps(self, run: JobRun) -> Iterator[None]:
        for batch in lines_by_game(_ids_of(run.job)[self.done :]):
            self.done += len(batch)
            with run.step(self.done / self.total):
                run.write(b"".join(batch.values()))
            yield


class ExportSpreadsheet(_Export):
    title = "Export a spreadsheet"

    def steps(self, run: JobRun) -> Iterator[None]:
        """A workbook cannot be added to, so after a restart this begins again."""
        assert run.job.owner
        listing = admin.site.get_model_admin(apps.get_model("games", self.model))
        pages, request = cast(ExportedList, listing), request_by(run.job.owner)

        def rows(ids: list[int]) -> Iterator[Sequence[Any]]:
            for first in range(0, len(ids), ROWS_A_BATCH):
                self.done = first
                run.report(first / self.total)
                yield from pages.export_rows(request, ids[first : first + ROWS_A_BATCH], self.about)
            self.done = self.total

        with tempfile.TemporaryFile() as file:
            kind = self.name.rpartition(".")[2]
            write_spreadsheet(file, kind, pages.export_heading(self.about), rows(_ids_of(run.job)))
            run.replace_download(file)
        yield from ()


def records_download(request: HttpRequest, games: QuerySet[Game]) -> HttpResponse:
    """Those of `games` that are over. Pass only games that this user may see."""
    ids, name = exportable_ids(games), f"avalon-games-{timezone.now():%Y-%m-%d}.jsonl"
    if len(ids) > FEW_RECORDS or sum(map(sum, stored_rows(ids).values())) > FEW_RECORDS_ROWS:
        return _queue(request, ExportRecords, "game", name, ids)
    lines = (line for batch in lines_by_game(ids) for line in batch.values())
    return HttpResponse(lines, headers=download_headers(name))


def spreadsheet_download(
    request: HttpRequest,
    pages: ExportedList,
    listed: QuerySet[Any],
    about: Sequence[int],
    kind: str,
) -> HttpResponse:
    ids, model = list(listed.values_list("pk", flat=True)), listed.model._meta.model_name
    if len(ids) > SHORT_LIST:
        return _queue(request, ExportSpreadsheet, model, f"{model}s.{kind}", ids, about)
    rows = pages.export_rows(request, ids, about)
    return spreadsheet_response(f"{model}s", kind, pages.export_heading(about), rows)


def _queue(
    request: HttpRequest,
    kind: type[_Export],
    model: str,
    name: str,
    ids: list[int],
    about: Sequence[int] = (),
) -> HttpResponse:
    assert isinstance(request.user, User)
    work = kind(
        model=model, name=name, total=len(ids), leagues=None, groups=None, about=tuple(about)
    )
    if not request.user.is_superuser:
        work.leagues = _sorted_ids(visible_leagues(request))
        work.groups = tuple(_sorted_ids(administered_groups(request)))
    try:
        return redirect(queue_job(work, owner=request.user, file=BytesIO(msgspec.json.encode(ids))))
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("admin:games_job_changelist")


def _ids_of(job: Job) -> list[int]:
    return msgspec.json.decode(whole_input(job) or b"[]", type=list[int])


def _sorted_ids(rows: QuerySet[Any]) -> list[int]:
    return sorted(rows.values_list("pk", flat=True))


def _are_among(ids: Sequence[int] | None, rows: QuerySet[Any]) -> bool:
    return ids is not None and set(ids) <= set(_sorted_ids(rows))


def _rows_naming(player: Player, model: str) -> set[int]:
    if model == "player":
        return {player.pk}
    hosted = Game.objects.filter(host=player).values("pk")
    noted = Notice.objects.filter(player=player).values("game")
    games = Game.objects.filter(Q(pk__in=player.seats.values("game").union(hosted, noted)))
    # A private chat's title is its player's name.
    return set(games.values_list("pk" if model == "game" else "group", flat=True))
