"""Starting, changing and closing a season."""

from collections.abc import Sequence

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from games.leagues import entries, rounds
from games.leagues.corrections import note_correction
from games.leagues.locks import lock_league, lock_open_season
from games.leagues.models import (
    CorrectionKind,
    Entry,
    EntryRule,
    EntryState,
    News,
    NewsKind,
    RoundState,
    Season,
)
from games.leagues.results import enter_games, recompute
from games.leagues.standings import standings_of
from games.models import Game, Player, Seat, Status


@transaction.atomic
def save_season(season: Season, *, changed: Sequence[str] = (), by: User) -> None:
    """Store a new season or new rules, and score every game by them. `changed` names the rules."""
    lock_league(season.league_id)
    if before := Season.objects.filter(pk=season.pk or 0).first():
        lock_open_season(before)
    season.takes_earlier_deals &= before is not None and before.starts_at == season.starts_at
    season.save()
    if before and before.entry != season.entry:
        _keep_everyone_in(season, before)
    if before is None or before.entry != season.entry:
        News.objects.create(kind=NewsKind.SEASON, season=season)
    if changed and before and season.results.exists():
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


def _keep_everyone_in(season: Season, before: Season) -> None:
    """A new way to enter must not shut out those who are playing, or leave anyone waiting."""
    waiting = season.entries.filter(state=EntryState.PENDING).values("player")
    if season.entry != EntryRule.APPROVAL:
        for player in Player.objects.filter(pk__in=waiting):
            entries.decide(season, player, EntryState.ENTERED)
    if before.entry == EntryRule.OPEN:
        under_way = Seat.objects.filter(
            game__group__membership__league=season.league_id, game__status=Status.PLAYING
        )
        ranked = [standing.player for standing in standings_of(season)]
        playing = Player.objects.filter(Q(pk__in=ranked) | Q(pk__in=under_way.values("player")))
        Entry.objects.bulk_create(
            Entry(season=season, player=player, state=EntryState.ENTERED, changes=[[0, True]])
            for player in playing.filter(is_computer=False).exclude(entries__season=season)
        )


def _hand_over_strays(season: Season) -> None:
    """Games that another open season's new dates left out belong to this one if it covers them."""
    others = season.league.seasons.filter(closed_at=None).exclude(pk=season.pk)
    for other in others:
        strays = other.results.filter(round_table=None, started_at__gte=season.starts_at)
        if season.ends_at:
            strays = strays.filter(started_at__lt=season.ends_at)
        strays.update(season=season)
