"""A league's own page: its seasons, groups, organisers and settings."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from games.access.accounts import player_of
from games.leagues.admin.forms import LeagueForm, PlayerForm, labelled
from games.leagues.admin.page import (
    picked,
    press,
    season_status,
    season_url,
    sent,
    show,
    submit,
    user_of,
)
from games.leagues.admin.season.rules_form import SeasonForm
from games.leagues.links import standings_link
from games.leagues.models import League, Season
from games.leagues.services.people import organising
from games.leagues.services.people.directory import telegram_players
from games.leagues.services.scope import visible_leagues
from games.leagues.services.seasons import save_season


def settings(request: HttpRequest, league: League) -> HttpResponse:
    form = LeagueForm(instance=League.objects.get(pk=league.pk), **sent(request))
    organisers = league.organisers.order_by("name")
    others = telegram_players(league).exclude(pk__in=organisers)
    newcomer = PlayerForm(league, others, **sent(request, "add_organiser"))

    def save() -> str:
        form.instance.save(update_fields=form.changed)
        return "Saved."

    def add_organiser() -> str:
        organising.add_organiser(league, player := newcomer.cleaned_data["player"])
        return f"{player} is an organiser. They log in by sending /organise to the bot."

    def remove_organiser() -> HttpResponse | None:
        leaving = picked(request, organisers, gone="They are no longer an organiser.")
        organising.remove_organiser(league, leaving)
        is_still_ours = visible_leagues(request).filter(pk=league.pk).exists()
        return None if is_still_ours else redirect("admin:index")

    def remove_group() -> None:
        group = picked(request, league.groups, gone="That group is no longer in the league.")
        organising.remove_group(league, group, by=player_of(user_of(request)))

    buttons = {
        "remove_organiser": (remove_organiser, "They no longer organise this league."),
        "remove_group": (remove_group, "The group has left the league. Its results stay."),
    }
    season = organising.current_season(league)
    return (
        press(request, buttons)
        or submit(request, form, save)
        or submit(request, newcomer, add_organiser)
        or show(
            request,
            league,
            "league",
            form=form,
            newcomer=newcomer,
            organisers=labelled(league, organisers),
            seasons=[(season, season_status(season)) for season in league.seasons.all()],
            public_link=season and standings_link(season),
        )
    )


def new_season(request: HttpRequest, league: League) -> HttpResponse:
    """It starts with the rules of the one before."""
    now, season = timezone.now(), league.seasons.first() or Season(league=league)
    season.pk, season._state.adding = None, True
    season.name = f"Season {league.seasons.count() + 1}"
    season.starts_at = max(season.ends_at or now, now)
    season.ends_at = season.closed_at = None
    form = SeasonForm(instance=season, **sent(request))

    def save() -> str:
        save_season(season, by=user_of(request))
        return "The season is set up, and the league’s groups are being told."

    return submit(request, form, save, lambda: season_url(season)) or show(
        request, league, "rules", form=form, heading="New season"
    )
