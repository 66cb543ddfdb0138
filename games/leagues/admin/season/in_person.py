"""Entering, correcting and approving the result of a game in person."""

from typing import Any

import msgspec
from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from msgspec.structs import replace

from games.leagues import wording
from games.leagues.admin.page import season_url, sent, show, submit, user_of
from games.leagues.models import Result, Season, Submission, SubmissionState
from games.leagues.models.result import read_outcome
from games.leagues.pages.game_rows import game_rows
from games.leagues.pages.in_person import filling
from games.leagues.pages.in_person.form import ResultForm
from games.leagues.services.in_person import trail, verdicts
from games.leagues.services.in_person.storing import correct_result, store_result
from games.leagues.services.in_person.values import InPersonResult, told_of
from games.leagues.services.people.directory import organiser_labels, public_names
from games.leagues.services.people.identity import Identities
from games.leagues.services.people.matching import Matcher
from games.leagues.services.people.typed import Typed
from games.wording.outcomes import ENDINGS
from games.wording.roles import role_name


class DeclineForm(forms.Form):
    reason = forms.CharField(max_length=500, help_text="Whoever sent it is told this.")


def enter(request: HttpRequest, season: Season) -> HttpResponse:
    table, start = filling.asked_table(request, season), None
    last = filling.last_table(Result.objects.in_person().filter(season__league=season.league_id))
    if table:
        start = filling.at_round_table(season, table)
    elif "last" in request.GET:
        start = filling.seating(season, last)
    form, by = _form(request, season, start), user_of(request)
    if result := form.attempt(
        lambda sure: store_result(season, form.told, by=by, table=table, sure=sure)
    ):
        return _saved(request, result)
    offers = {"table": table, "tables": filling.tables_awaiting(season), "has_last": bool(last)}
    return _show(request, season, form, "Enter a result", button="Save", address="?", **offers)


def correct(request: HttpRequest, season: Season, result_id: int) -> HttpResponse:
    result = _result(season, result_id)
    stored, reason = told_of(result), request.POST.get("reason", "")
    try:
        shown = msgspec.json.decode(request.POST.get("shown", ""), type=InPersonResult)
    except msgspec.DecodeError:
        shown = stored
    form = _form(request, season, stored)

    def save(sure: bool) -> Result:
        correct_result(
            result, form.told, shown=shown, reason=reason, by=user_of(request), sure=sure
        )
        return result

    if form.attempt(save):
        return _saved(request, result)
    more = {"reason": reason, "as_shown": msgspec.json.encode(shown).decode()}
    return _show(request, season, form, f"Correct game {result.game_id}", button="Save", **more)


def review(request: HttpRequest, season: Season, submission_id: int) -> HttpResponse:
    submission = get_object_or_404(season.submissions, pk=submission_id)
    if submission.state != SubmissionState.WAITING:
        messages.warning(request, f"That result has already been {submission.state}.")
        return redirect(season_url(season, "games"))
    form = _form(request, season, _with_guests_found(submission))
    # If its table has had a result meanwhile, this may be the same people's next game.
    table = submission.table
    table = None if table is None or table.results.decisive() else table
    declining, by = DeclineForm(**sent(request, "decline")), user_of(request)

    def approve(sure: bool) -> Result:
        return store_result(season, form.told, by=by, table=table, sure=sure, approving=submission)

    def decline() -> str:
        verdicts.decline(submission, reason=declining.cleaned_data["reason"], by=by)
        return "The result is declined, and whoever sent it is told why."

    if result := form.attempt(approve):
        return _saved(request, result)
    same = season.submissions.waiting().filter(fingerprint=submission.fingerprint)
    senders = public_names(season.league_id, same.values_list("sender", flat=True))
    return submit(request, declining, decline, season_url(season, "games")) or _show(
        request,
        season,
        form,
        f"Sent in by {', '.join(senders.values())}",
        button="Approve",
        declining=declining,
        table=table,
    )


def result_page(request: HttpRequest, season: Season, result_id: int) -> HttpResponse:
    """Whether it counts, what it brought each player, and its trail."""
    result = _result(season, result_id)
    told, head = told_of(result), Identities.in_season(season).head
    parts = read_outcome(result.outcome).participants
    names = public_names(season.league_id, (head(part.player) for part in parts))
    credits = {credit.player_id: credit for credit in result.credits.all()}
    seats = [
        {
            "name": names[head(part.player)],
            "part": role_name(attendee.role) if attendee.role else part.side.title(),
            "side": part.side,
            "is_named": at in told.named,
            "is_entered": part.entered,
            "credit": (credit := credits.get(head(part.player))),
            "extras": wording.extras_of(credit) if credit else (),
        }
        for at, (part, attendee) in enumerate(zip(parts, told.attendees, strict=True))
    ]
    changes = list(result.corrections.select_related("organiser"))
    trail.name_mentions(season.league_id, changes)
    return show(
        request,
        season,
        "result",
        "games",
        row=game_rows(season, [result], organiser=True)[0],
        ending=ENDINGS[told.ending] if told.ending else "",
        seats=seats,
        has_outsiders=not all(part.entered for part in parts),
        changes=changes,
    )


def waiting_rows(season: Season) -> list[dict[str, Any]]:
    """One for each game that has been sent in."""
    waiting = list(season.submissions.waiting().select_related("table__round"))
    told = {each: verdicts.sent_result(each) for each in waiting}
    keys = {one.player for each in told.values() for one in each.attendees}
    senders = (each.sender_id for each in waiting)
    names = public_names(season.league_id, [*senders, *(k for k in keys if isinstance(k, int))])
    rows: dict[str, dict[str, Any]] = {}
    for each in waiting:
        players = (one.player for one in told[each].attendees)
        row = {
            "submission": each,
            "winner": told[each].winner,
            "names": [key if isinstance(key, str) else names.get(key, "?") for key in players],
            "senders": [],
        }
        rows.setdefault(each.fingerprint, row)["senders"].append(names[each.sender_id])
    return list(rows.values())


def _with_guests_found(submission: Submission) -> InPersonResult:
    """Approving the evening's first game has made the guest whom the second names too."""
    told = verdicts.sent_result(submission)
    if all(isinstance(each.player, int) for each in told.attendees):
        return told
    matcher = Matcher(submission.season.league)
    attendees = (
        replace(each, player=matcher.match(Typed.read(each.player)).sure or each.player)
        if isinstance(each.player, str)
        else each
        for each in told.attendees
    )
    return replace(told, attendees=tuple(attendees))


def _result(season: Season, result_id: int) -> Result:
    return get_object_or_404(Result.objects.in_person(), season=season, pk=result_id)


def _form(request: HttpRequest, season: Season, start: InPersonResult | None) -> ResultForm:
    keys = filling.likeliest_first(season, start)
    labels = organiser_labels(season.league_id, keys)
    is_sent = request.method == "POST" and request.POST.get("do") != "decline"
    people = {key: labels[key] for key in keys if key in labels}
    return ResultForm(season, people, request.POST if is_sent else None, start=start)


def _saved(request: HttpRequest, result: Result) -> HttpResponse:
    if result.why_not:
        reason = wording.why_not_text(result.season, result.why_not)
        messages.warning(request, f"Saved, but it does not count. {reason}")
    else:
        messages.success(request, "Saved. It counts.")
    return redirect(season_url(result.season, "result", result.pk))


def _show(
    request: HttpRequest, season: Season, form: ResultForm, heading: str, **more: Any
) -> HttpResponse:
    return show(request, season, "result_form", "games", form=form, heading=heading, **more)
