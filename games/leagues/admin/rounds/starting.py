"""The pages that make a round, or the final."""

from contextlib import suppress
from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games.access.search import is_id
from games.leagues.admin.page import sent, show, submit
from games.leagues.admin.rounds.forms import RoundForm
from games.leagues.admin.rounds.pages import round_url
from games.leagues.models import Round, Season, Venue
from games.leagues.services.rounds import finals, lifecycle
from games.refused import Refused


def usual_round(season: Season) -> Round:
    """With the settings of the one before."""
    closes = (timezone.now() + timedelta(days=7, hours=1)).replace(minute=0)
    round = Round(season=season, closes_at=closes)
    if last := season.rounds.last():
        round.table_size, round.turn_seconds = last.table_size, last.turn_seconds
        round.hold_seconds = last.hold_seconds
    round.table_size = min(max(round.table_size, season.fewest_players), season.most_players)
    round.place = season.rounds.exclude(place="").values_list("place", flat=True).last() or ""
    if not season.league.groups.exists():
        round.venue = Venue.IN_PERSON
    return round


def new_round(request: HttpRequest, season: Season) -> HttpResponse:
    round = usual_round(season)
    form = RoundForm(season, instance=round, **sent(request))

    def save() -> str:
        lifecycle.open_round(round)
        return "Check-in is open."

    return submit(request, form, save, lambda: round_url(round)) or show(
        request,
        season,
        "form",
        "overview",
        form=form,
        heading="New round",
        explanation="The bot posts a Check in button in the league’s groups."
        + ("" if season.rounds_only else " Games outside rounds count too: see Rules."),
        button="Open check-in",
    )


def new_final(request: HttpRequest, season: Season) -> HttpResponse:
    final = usual_round(season)
    final.is_final = True
    form, answers = RoundForm(season, instance=final, **sent(request)), request.POST
    is_filled_in, cut = form.is_valid(), None
    with suppress(Refused):
        cut = finals.cut_for(final) if is_filled_in else None
    # An answer counts only for the tie that it was given for.
    tie = f"{cut.places} of {sorted(row.player for row in cut.tied)}" if cut else ""
    was_asked = answers.get("tie") == tie
    chosen = [int(key) for key in answers.getlist("through") if was_asked and is_id(key)]
    despite = answers.getlist("doubt") if "go_ahead" in answers else []

    def save() -> str:
        finals.hold_final(final, chosen=chosen, despite=despite)
        return "Check the finalists, then publish."

    return submit(request, form, save, lambda: round_url(final)) or show(
        request,
        season,
        "final",
        "overview",
        form=form,
        cut=cut,
        tie=tie,
        chosen=chosen if was_asked else [row.player for row in cut.by_tiebreak] if cut else [],
        goes_ahead=bool(cut) and despite == (cut and cut.doubts),
    )
