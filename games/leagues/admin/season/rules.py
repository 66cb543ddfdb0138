"""Changing a season's rules."""

from django.http import HttpRequest, HttpResponse

from games.leagues.admin.page import (
    season_url,
    sent,
    show,
    submit,
    user_of,
)
from games.leagues.admin.season.rules_form import SeasonForm
from games.leagues.models import Season
from games.leagues.services import seasons


def rules(request: HttpRequest, season: Season) -> HttpResponse:
    form = SeasonForm(instance=Season.objects.get(pk=season.pk), **sent(request))

    def save() -> str:
        seasons.save_season(form.instance, amendment=form.amendment, by=user_of(request))
        return "Saved. Every game of the season is scored by these rules."

    return submit(request, form, save, season_url(season)) or show(
        request, season, "rules", "rules", form=form
    )
