"""The pages on which an organiser runs a round."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone

from games.leagues.admin.page import picked, press, season_url, sent, show, submit
from games.leagues.admin.rounds.forms import RoundForm, SeatsForm, WhoPlaysForm
from games.leagues.models import Round, Season
from games.leagues.pages.table_cards import byes_of, table_cards
from games.leagues.scoring.draw import repeated_meetings
from games.leagues.services.people.directory import who_can_play
from games.leagues.services.rounds import lifecycle
from games.leagues.services.tables import round_tables


def new_round(request: HttpRequest, season: Season, is_final: bool = False) -> HttpResponse:
    closes = (timezone.now() + timedelta(days=7, hours=1)).replace(minute=0)
    round = Round(season=season, is_final=is_final, closes_at=closes)
    if last := season.rounds.last():
        round.table_size, round.turn_seconds = last.table_size, last.turn_seconds
        round.hold_seconds = last.hold_seconds
    round.table_size = min(max(round.table_size, season.fewest_players), season.most_players)
    form = RoundForm(season, instance=round, **sent(request))

    def save() -> str:
        lifecycle.open_round(round)
        return "Check the finalists, then publish." if is_final else "Check-in is open."

    return submit(request, form, save, lambda: _url(round)) or show(
        request,
        season,
        "form",
        "overview",
        form=form,
        heading="The final" if is_final else "New round",
        explanation="You see the table before anyone is told. Finalists rank above everyone else."
        if is_final
        else "The bot posts a Check in button in the league’s groups. You then make the draw."
        + ("" if season.rounds_only else " Games outside rounds count too: see Rules."),
        button="Seat the finalists" if is_final else "Open check-in",
    )


def new_final(request: HttpRequest, season: Season) -> HttpResponse:
    return new_round(request, season, is_final=True)


def round_page(request: HttpRequest, season: Season, number: int) -> HttpResponse:
    round = get_object_or_404(season.rounds, number=number)

    def delete() -> HttpResponse:
        lifecycle.delete_round(round)
        return redirect(season_url(season))

    buttons = {
        "draw": (lambda: lifecycle.draw(round), "Here is the draw. Nobody has been told yet."),
        "discard": (lambda: lifecycle.discard_draw(round), "Check-in is open again."),
        "publish": (lambda: lifecycle.publish(round), "Published. The bot is telling everyone."),
        "close": (lambda: lifecycle.close_round(round), "The round is closed."),
        "delete": (delete, "The round is deleted."),
        "stop_waiting": (
            lambda: round_tables.stop_waiting(picked(request, round.tables.all())),
            "The table may start without those who are missing.",
        ),
        "open_again": (
            lambda: round_tables.open_again(picked(request, round.tables.all())),
            "The table is opening again.",
        ),
    }
    if done := press(request, buttons):
        return done
    tables = table_cards(round)
    seated = [[check_in.player_id for check_in in row.check_ins] for row in tables]
    return show(
        request,
        season,
        "round",
        "overview",
        heading=str(round),
        round=round,
        tables=tables,
        byes=byes_of(round),
        repeats=repeated_meetings(seated, lifecycle.earlier_tables(round)),
        must_queue=sum(not row.table.group.is_forum for row in tables)
        > len({row.table.group_id for row in tables if not row.table.group.is_forum}),
        can_open_again=[row.table.pk for row in tables if round_tables.can_open_again(row.table)],
    )


def settings(request: HttpRequest, season: Season, number: int) -> HttpResponse:
    round = get_object_or_404(season.rounds, number=number)
    form = RoundForm(season, instance=round, **sent(request))

    def save() -> str:
        lifecycle.change_round(round, **form.cleaned_data)
        return "Saved."

    explanation = "Tables that are open keep their pace. A later date reopens a closed round."
    return submit(request, form, save, _url(round)) or show(
        request, season, "form", "overview", form=form, heading=str(round), explanation=explanation
    )


def who_plays(request: HttpRequest, season: Season, number: int) -> HttpResponse:
    round = get_object_or_404(season.rounds, number=number)
    form = WhoPlaysForm(round, who_can_play(season.league), **sent(request))

    def save() -> str:
        # Someone may have checked in since the page was drawn.
        shown = set(request.POST.getlist("shown"))
        since = [
            check_in.player for check_in in round.check_ins.all() if str(check_in.pk) not in shown
        ]
        lifecycle.set_players(round, {*form.cleaned_data["players"], *since})
        return "Saved."

    return submit(request, form, save, _url(round)) or show(
        request,
        season,
        "form",
        "overview",
        form=form,
        shown=round.check_ins.all(),
        heading=f"{round}: who plays",
        explanation="Those whom you tick are entered in the season too. Saving discards a draw.",
    )


def seats(request: HttpRequest, season: Season, number: int) -> HttpResponse:
    round = get_object_or_404(season.rounds, number=number)
    form = SeatsForm(round, **sent(request))

    def save() -> str:
        lifecycle.change_draw(round, form.chosen("player"), form.chosen("table"))
        return "The draw is changed. Nobody has been told yet."

    return submit(request, form, save, _url(round)) or show(
        request, season, "form", "overview", form=form, heading=f"{round}: move players or tables"
    )


def _url(round: Round) -> str:
    return season_url(round.season, "round", round.number)
