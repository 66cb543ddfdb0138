"""What the organiser's pages share: their frame, and running what a button asks for."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from django.contrib import admin, messages
from django.contrib.auth.models import User
from django.db.models import Model, QuerySet
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone

from games.access.search import is_id
from games.jobs.work import work_of
from games.leagues.links import standings_path
from games.leagues.models import League, Season
from games.leagues.services.results.rescoring import rescore
from games.models import Job
from games.refused import Refused

_Row = TypeVar("_Row", bound=Model)
_TABS = ("overview", "players", "games", "corrections", "rules")


def season_url(season: Season, page: str = "overview", *more: int) -> str:
    return reverse(f"admin:leagues_season_{page}", args=[season.pk, *more])


def season_status(season: Season) -> str:
    now = timezone.now()
    if season.is_closed:
        return "Closed"
    if season.starts_at > now:
        return "Not started"
    return "Ended, not closed" if season.ends_at and season.ends_at <= now else "Open"


def show(
    request: HttpRequest, about: League | Season, template: str, tab: str = "", **context: Any
) -> HttpResponse:
    league = about if isinstance(about, League) else about.league
    context |= {"league": league, "title": str(league)}
    if rescoring := rescore(league.pk):
        context |= {"job": rescoring, "work": work_of(rescoring)}
    if isinstance(about, Season):
        context |= {
            "season": about,
            "status": season_status(about),
            "standings_path": standings_path(about),
            "tabs": [(name.title(), season_url(about, name), name == tab) for name in _TABS],
        }
    context = admin.site.each_context(request) | context
    return render(request, f"leagues/admin/{template}.html", context)


def user_of(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def sent(request: HttpRequest, button: str = "save") -> dict[str, Any]:
    """What binds a form, if it is the one that was sent."""
    if request.POST.get("do") != button:
        return {}
    return {"data": request.POST, "files": request.FILES}


def picked(request: HttpRequest, rows: QuerySet[_Row], *, gone: str = "") -> _Row:
    """The row that the pressed button is about. `gone` is said if someone else has removed it."""
    key = request.POST.get("id", "")
    meant = rows.filter(pk=int(key) if is_id(key) else 0)
    if gone and not meant.exists():
        raise Refused(gone)
    return get_object_or_404(meant)


def submit(
    request: HttpRequest, form: BaseForm, act: Callable[[], str], then: Callable[[], str] | str = ""
) -> HttpResponse | None:
    """None if the form is to be shown, with whatever is wrong and all that was typed."""
    if not form.is_valid():
        return None
    try:
        messages.success(request, act())
    except Refused as refusal:
        form.add_error(None, str(refusal))
        return None
    return redirect((then if isinstance(then, str) else then()) or request.path)


def submit_job(form: BaseForm | None, start: Callable[[], Job]) -> HttpResponse | None:
    """As `submit`, for a form that leads to its job's page."""
    if form is None or not form.is_valid():
        return None
    try:
        return redirect(start())
    except Refused as refusal:
        form.add_error(None, str(refusal))
        return None


def press(
    request: HttpRequest, buttons: Mapping[str, tuple[Callable[[], object], str]]
) -> HttpResponse | None:
    """Run the pressed button's action and say its text, or why it was refused."""
    if (button := buttons.get(request.POST.get("do", ""))) is None:
        return None
    try:
        answer = button[0]()
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(request.get_full_path())
    messages.success(request, button[1])
    return answer if isinstance(answer, HttpResponse) else redirect(request.get_full_path())
