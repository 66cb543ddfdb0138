"""Closing a season, and undoing that."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.leagues.admin.page import press, season_url, sent, show, submit, user_of
from games.leagues.models import Season
from games.leagues.services import closing
from games.refused import Refused


class ReopenForm(forms.Form):
    reason = forms.CharField(max_length=500, help_text="The league’s groups are told.")


def close(request: HttpRequest, season: Season) -> HttpResponse:
    def close_it() -> HttpResponse:
        previewed = request.POST.get("previewed", "")
        closing.close_season(season, by=user_of(request), previewed=previewed)
        return redirect(season_url(season))

    buttons = {"close": (close_it, "The season is closed, and its winners are being announced.")}
    if done := press(request, buttons):
        return done
    try:
        preview = closing.preview_closing(season)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(season_url(season))
    return show(request, season, "close", "overview", closing=preview, leaders=preview.leaders)


def reopen(request: HttpRequest, season: Season) -> HttpResponse:
    form = ReopenForm(**sent(request))

    def save() -> str:
        closing.reopen_season(season, reason=form.cleaned_data["reason"], by=user_of(request))
        return "The season is open again, and the league’s groups are being told."

    return submit(request, form, save, season_url(season)) or show(
        request,
        season,
        "form",
        "overview",
        form=form,
        heading=f"Reopen {season.name}?",
        explanation="Its winners no longer stand. Its rounds go on with the time that they had "
        "left, and games played since count, up to its end or the next season’s start.",
        button="Reopen the season",
    )
