"""Adjusting points, and the audit trail."""

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from games.access.id_in import IdIn
from games.leagues.admin.forms import (
    PlayerForm,
)
from games.leagues.admin.page import (
    sent,
    show,
    submit,
    user_of,
)
from games.leagues.models import Correction, Season
from games.leagues.models.season import MOST_POINTS
from games.leagues.pages.public import ROWS
from games.leagues.services.in_person.trail import name_mentions
from games.leagues.services.people.directory import organiser_labels
from games.leagues.services.results.corrections import adjust
from games.leagues.services.standings import standings_of
from games.models import Player


class AdjustForm(PlayerForm):
    points = forms.DecimalField(
        min_value=-MOST_POINTS,
        max_value=MOST_POINTS,
        decimal_places=1,
        help_text="A minus sign takes points away.",
    )
    reason = forms.CharField(max_length=500, help_text="Shown with the player’s points.")


def corrections(request: HttpRequest, season: Season) -> HttpResponse:
    playing = Player.objects.filter(IdIn("pk", standings_of(season).players))
    form = AdjustForm(season.league, playing.order_by("name"), **sent(request))

    def save() -> str:
        adjust(season, **form.cleaned_data, by=user_of(request))
        return "The points are adjusted."

    trail = season.corrections.select_related("organiser", "result")
    shown = Paginator(trail, ROWS).get_page(request.GET.get("page"))
    name_mentions(season.league_id, shown)
    about = (key for row in shown for key in _people_in(row) if key)
    labels = organiser_labels(season.league_id, about)
    rows = [(row, *map(labels.get, _people_in(row))) for row in shown]
    return submit(request, form, save) or show(
        request, season, "corrections", "corrections", form=form, shown=shown, rows=rows
    )


def _people_in(row: Correction) -> tuple[int, int, int]:
    return row.player_id or 0, row.other_id or 0, row.organiser_id or 0
