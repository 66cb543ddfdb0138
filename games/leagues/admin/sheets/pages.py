"""Uploading a roster, opening points or results: the file, its preview, and confirming it."""

from functools import partial

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from games.jobs import files, held
from games.jobs.long_writes import turn
from games.jobs.running import take_short_turn
from games.jobs.work import work_of
from games.leagues.admin.forms import FileForm
from games.leagues.admin.page import season_url, sent, show, user_of
from games.leagues.admin.sheets.choices import LayoutChoices, answer_in, digest, questions_of
from games.leagues.admin.sheets.names import SheetNames
from games.leagues.files.grid import read_grids
from games.leagues.files.reading import SheetReading
from games.leagues.models import Season
from games.leagues.services.in_person.checks import today_in
from games.leagues.services.locks import lock_open_season
from games.leagues.services.sheets.held_sheet import HeldSheet, hold_sheet
from games.leagues.services.sheets.opening_points import OpeningPlan
from games.leagues.services.sheets.plan import SheetPlan
from games.leagues.services.sheets.results import ResultsPlan
from games.leagues.services.sheets.roster import RosterPlan
from games.models import Job
from games.refused import Refused

# By kind: its plan, and the tab that it belongs to.
_KINDS: dict[str, tuple[type[SheetPlan], str]] = {
    "roster": (RosterPlan, "players"),
    "opening": (OpeningPlan, "players"),
    "results": (ResultsPlan, "games"),
}
_CHANGED = "Nothing is stored yet: the preview has changed. Check it, and confirm again."


class SheetForm(FileForm):
    kind = forms.ChoiceField(
        label="It holds",
        choices=[
            ("roster", "A roster"),
            ("opening", "Opening points"),
            ("results", "Results of games in person"),
        ],
    )


def upload(request: HttpRequest, season: Season) -> HttpResponse:
    """The tabs' forms come here, so that a refusal has a short page to itself."""
    form = SheetForm(**sent(request), initial=request.GET.dict())
    if form.is_valid():
        try:
            job = hold_sheet(season, **form.cleaned_data, by=user_of(request))
            return redirect(season_url(season, "sheet", job.pk))
        except Refused as refusal:
            form.add_error(None, str(refusal))
    heading, explanation = "Upload a spreadsheet", "CSV or XLSX. You see a preview first."
    return show(
        request,
        season,
        "form",
        form=form,
        heading=heading,
        explanation=explanation,
        button="Preview",
    )


def preview(request: HttpRequest, season: Season, job_id: int) -> HttpResponse:
    job = held.held_for(request.user.pk).filter(pk=job_id).first()
    sheet = work_of(job) if job else None
    content = files.whole_input(job) if job and isinstance(sheet, HeldSheet) else b""
    if not (job and isinstance(sheet, HeldSheet) and sheet.season == season.pk and content):
        messages.warning(request, held.GONE)
        return redirect(season_url(season))
    kind, tab = _KINDS[sheet.kind]
    pressed, refusal = request.POST.get("do"), ""
    if pressed == "cancel":
        held.use_up(job)
        return redirect(season_url(season, tab))
    understood = _Understood(season, kind, content, request.POST)
    if pressed == "confirm":
        try:
            done = _confirm(request, job, understood)
        except Refused as error:
            refusal = str(error)
        else:
            if isinstance(done, Job):
                if work_of(done).may_be_small():
                    take_short_turn(done)
                return redirect(done)
            messages.success(request, done)
            return redirect(season_url(season, tab))
    understood.foresee()
    return show(
        request,
        season,
        f"sheets/{sheet.kind}",
        tab,
        heading=kind.title,
        refusal=refusal or understood.refusal,
        sheet=understood,
        plan=understood.plan,
        reading=understood.reading,
        questions=questions_of(understood.reading),
    )


def _confirm(request: HttpRequest, job: Job, understood: "_Understood") -> str | Job:
    season, plan = understood.season, understood.plan
    if plan is None:
        raise Refused(understood.refusal)
    with turn():
        lock_open_season(season)
        if not held.use_up(job):
            raise Refused(held.GONE)
        # Matching is too slow for the lock. But two organisers must not make a guest twice.
        if _guests(season) != understood.guests:
            raise Refused(_CHANGED)
        understood.foresee()
        if understood.has_open_questions:
            raise Refused("Nothing is stored yet: first answer what is asked below.")
        if request.POST.get("shown") != understood.digest or not plan.action:
            raise Refused(_CHANGED)
        return plan.store(user_of(request))


def _guests(season: Season) -> set[int]:
    return set(season.league.guests.values_list("pk", flat=True))


class _Understood:
    """A file as it is read with what the organiser has said so far."""

    def __init__(
        self, season: Season, kind: type[SheetPlan], content: bytes, said: QueryDict
    ) -> None:
        self.season, self.guests = season, _guests(season)
        self.choices = choices = LayoutChoices(read_grids(content), kind.meanings, said)
        answer = partial(answer_in, said)
        self.reading = SheetReading(choices.grid, choices.layout, today_in(season), answer)
        self.plan: SheetPlan | None = None
        self.refusal = ""
        try:
            self.plan = kind(season, self.reading)
        except Refused as refusal:
            self.refusal = str(refusal)
            return
        people = self.plan.people
        self.names = SheetNames(season.league, people, said, is_roster=kind.is_roster)
        self._meant = self.names.meant()

    def foresee(self) -> None:
        if self.plan:
            self.plan.foresee(self._meant)
            self.digest = digest(self.names.prefix, self.plan.gist)

    @property
    def new_count(self) -> int:
        return sum(not (each.player or each.is_unclear) for each in self._meant if each)

    @property
    def has_open_questions(self) -> bool:
        is_unclear = any(each and each.is_unclear for each in self._meant)
        return is_unclear or not all(map(self.reading.answer, self.reading.questions))
