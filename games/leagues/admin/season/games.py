"""A season's games: adding, voiding and restoring them."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from games.leagues.admin.forms import (
    FileForm,
    ReasonForm,
)
from games.leagues.admin.page import (
    season_url,
    sent,
    show,
    submit,
    submit_job,
    user_of,
)
from games.leagues.admin.season.in_person import waiting_rows
from games.leagues.models import Season
from games.leagues.pages.game_rows import game_rows, with_details
from games.leagues.pages.public import ROWS
from games.leagues.services.results import imports
from games.leagues.services.results.corrections import set_voided
from games.leagues.services.results.imports import imported_games
from games.models import Job


class SourceForm(forms.Form):
    source = forms.ChoiceField(label="Games already imported to this site")

    def __init__(self, **bound: Any) -> None:
        super().__init__(**bound)
        sources = imported_games().order_by("source").values_list("source", flat=True).distinct()
        field: Any = self.fields["source"]
        field.choices = [(f":{source}", source or "Without a source") for source in sources]

    def clean_source(self) -> str:
        return str(self.cleaned_data["source"]).removeprefix(":")


def games(request: HttpRequest, season: Season) -> HttpResponse:
    by = user_of(request)
    upload = FileForm(**sent(request, "upload"))
    source = SourceForm(**sent(request, "source")) if by.is_superuser else None

    def add_file() -> Job:
        return imports.upload_games(season, upload.cleaned_data["file"], by=by)

    def add_source() -> Job:
        assert source is not None
        return imports.add_source(season, source.cleaned_data["source"], by=by)

    if done := submit_job(upload, add_file) or submit_job(source, add_source):
        return done
    results = with_details(season.results.reverse())
    shown = Paginator(results, ROWS).get_page(request.GET.get("page"))
    rows = game_rows(season, shown, organiser=True)
    return show(
        request,
        season,
        "games",
        "games",
        shown=shown,
        rows=rows,
        upload=upload,
        source=source,
        waiting=waiting_rows(season),
    )


def void_or_restore(request: HttpRequest, season: Season, result_id: int) -> HttpResponse:
    result = get_object_or_404(with_details(season.results.all()), pk=result_id)
    # The button says which, so that sending the form twice cannot undo it.
    voiding = request.POST["do"] == "void" if "do" in request.POST else not result.voided
    button = "void" if voiding else "restore"
    form, (row,) = ReasonForm(**sent(request, button)), game_rows(season, [result], organiser=True)

    def save() -> str:
        set_voided(result, voiding, reason=form.cleaned_data["reason"], by=user_of(request))
        return f"{row.title} is {'void' if voiding else 'restored'}. Points and ratings follow."

    return submit(request, form, save, season_url(season, "games")) or show(
        request,
        season,
        "form",
        "games",
        form=form,
        heading=f"{button.title()} {row.title}",
        explanation=f"{row.outcome}: {row.names}. A void game brings no points, penalties or "
        "rating to anyone. It can be restored.",
        do=button,
        button=f"{button.title()} this game",
    )
