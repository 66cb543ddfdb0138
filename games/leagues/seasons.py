"""Starting, changing and closing a season."""

from collections.abc import Sequence

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.leagues import rounds
from games.leagues.corrections import note_correction
from games.leagues.locks import lock_league, lock_open_season
from games.leagues.models import CorrectionKind, News, NewsKind, RoundState, Season
from games.leagues.results import enter_games, recompute
from games.models import Game


@transaction.atomic
def save_season(season: Season, *, changed: Sequence[str] = (), by: User) -> None:
    """Store a new season or new rules, and score every game by them. `changed` names the rules."""
    if is_new := season.pk is None:
        lock_league(season.league_id)
    else:
        lock_open_season(Season.objects.get(pk=season.pk))
    season.save()
    if is_new or "entry" in changed:
        News.objects.create(kind=NewsKind.SEASON, season=season)
    if changed and not is_new and season.results.exists():
        note_correction(season, CorrectionKind.RULES, ", ".join(changed).capitalize(), by)
    within_dates = Game.objects.filter(
        group__membership__league=season.league_id,
        finished_at__gte=F("group__membership__since"),
        started_at__gte=season.starts_at,
        started_at__lt=season.ends_at or timezone.now(),
    )
    enter_games(season, within_dates.values_list("pk", flat=True))
    _hand_over_strays(season)
    recompute(season.league)


@transaction.atomic
def close_season(season: Season) -> None:
    """Freeze it. Games that are still being played will not count."""
    lock_open_season(season)
    season.rounds.filter(state__in=(RoundState.CHECK_IN, RoundState.DRAWN)).delete()
    for round in season.rounds.filter(state=RoundState.PLAYING):
        rounds.close_round(round)
    season.invitations.all().delete()
    now = season.closed_at = timezone.now()
    season.ends_at = min(season.ends_at or now, now)
    season.starts_at = min(season.starts_at, season.ends_at)
    season.save()
    News.objects.create(kind=NewsKind.WINNERS, season=season)


def _hand_over_strays(season: Season) -> None:
    """Games that another open season's new dates left out belong to this one if it covers them."""
    others = season.league.seasons.filter(closed_at=None).exclude(pk=season.pk)
    for other in others:
        strays = other.results.filter(round_table=None, started_at__gte=season.starts_at)
        if season.ends_at:
            strays = strays.filter(started_at__lt=season.ends_at)
        strays.update(season=season)
