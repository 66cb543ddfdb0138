"""Records in the admin. Mount `import_page` through admin_view(); call `records_download`."""

import json
from collections.abc import Iterator
from typing import IO

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import render
from django.utils import timezone
from unfold.widgets import UnfoldAdminFileFieldWidget, UnfoldAdminTextInputWidget

from games.downloads.streaming import streamed
from games.models import Game
from games.records.exporting import export_games
from games.records.importing import Progress, clean_source, import_games
from games.refused import Refused

REFUSALS_SHOWN = 500


class ImportForm(forms.Form):
    # With a plain file input, Unfold's script would write the file's name into `source`.
    file = forms.FileField(widget=UnfoldAdminFileFieldWidget)
    source = forms.CharField(required=False, widget=UnfoldAdminTextInputWidget)

    def clean_source(self) -> str:
        try:
            return clean_source(self.cleaned_data["source"])
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None


def import_page(request: HttpRequest) -> HttpResponseBase:
    """Superusers only. GET is the page; POST imports, and answers a line of JSON a batch."""
    if not request.user.is_superuser:
        raise PermissionDenied
    if request.method != "POST":
        context = {"title": "Import games", "form": ImportForm()}
        return render(request, "records/import.html", admin.site.each_context(request) | context)
    form = ImportForm(request.POST, request.FILES)
    if form.is_valid():
        reports = _reports(form.cleaned_data["file"], form.cleaned_data["source"])
        return streamed(request, reports)
    problem = " ".join(str(text) for texts in form.errors.values() for text in texts)
    return streamed(request, iter([_line(problem=problem)]), status=400)


def records_download(request: HttpRequest, games: QuerySet[Game]) -> StreamingHttpResponse:
    """Those of `games` that are over, as a file. Pass only games that this user may see."""
    response = streamed(request, (b"".join(lines) for lines in export_games(games)))
    name = f"avalon-games-{timezone.now():%Y-%m-%d}.jsonl"
    response["Content-Disposition"] = f'attachment; filename="{name}"'
    return response


def _reports(file: IO[bytes], source: str) -> Iterator[bytes]:
    progress = Progress()
    for progress in import_games(file, source=source):
        room = max(0, REFUSALS_SHOWN - progress.refused + len(progress.refusals))
        yield _line(share=progress.share, counts=str(progress), refusals=progress.refusals[:room])
    unlisted = max(0, progress.refused - REFUSALS_SHOWN)
    yield _line(share=1, counts=str(progress), refusals=[], done=True, unlisted=unlisted)


def _line(**report: object) -> bytes:
    return json.dumps(report).encode() + b"\n"
