"""Starting and changing a season."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.contrib.auth.models import User

from games.access.id_in import IdIn
from games.forms.editing import require_as_read
from games.jobs.long_writes import turn
from games.leagues.models import (
    CorrectionKind,
    Credit,
    Entry,
    EntryRule,
    EntryState,
    News,
    NewsKind,
    Result,
    Season,
)
from games.leagues.services import limits
from games.leagues.services.locks import lock_league, lock_open_season
from games.leagues.services.people import entries
from games.leagues.services.results.rescoring import note_change, rescore
from games.leagues.services.standings import standings_of
from games.leagues.services.trail import note_correction
from games.models import Player, Seat, Status
from games.refused import Refused


class Amendment(NamedTuple):
    # The stored rules that it was made to, by field.
    read: Mapping[str, object]
    # What it changes, from what and to what.
    lines: Sequence[str]
    reason: str


def save_season(season: Season, *, amendment: Amendment | None = None, by: User) -> None:
    """Store a new season or new rules, and score every game in its dates."""
    # Before the lock, since large standings take a while to add up.
    playing = _playing(season) if season.pk and season.entry != EntryRule.OPEN else set()
    _store(season, playing, amendment, by)
    rescore(season.league_id)


@turn()
def _store(season: Season, playing: set[int], amendment: Amendment | None, by: User) -> None:
    lock_league(season.league_id)
    if before := Season.objects.filter(pk=season.pk or 0).first():
        lock_open_season(before)
        require_as_read(before, amendment.read if amendment else {})
    elif season.league.seasons.count() >= limits.SEASONS:
        raise Refused(f"A league can have {limits.SEASONS} seasons at most.")
    season.takes_earlier_deals &= before is not None and before.starts_at == season.starts_at
    season.save()
    if before and before.entry != season.entry:
        _keep_everyone_in(season, before, playing)
    if before is None or before.entry != season.entry:
        News.objects.create(kind=NewsKind.SEASON, season=season)
    if amendment and amendment.lines:
        reason, details = amendment.reason or "No game was affected.", "\n".join(amendment.lines)
        note_correction(season, CorrectionKind.RULES, reason, by, details=details)
    _hand_over_strays(season)
    note_change(season.league_id)


def _playing(season: Season) -> set[int]:
    return _in_live_games(season) | standings_of(season).players


def _in_live_games(season: Season) -> set[int]:
    under_way = Seat.objects.filter(
        game__group__membership__league=season.league_id, game__status=Status.PLAYING
    )
    return set(under_way.values_list("player", flat=True))


def _keep_everyone_in(season: Season, before: Season, playing: set[int]) -> None:
    """A new way to enter must not shut out those who are playing, or leave anyone waiting."""
    if season.entry != EntryRule.APPROVAL:
        entries.approve_all(season)
    if before.entry == EntryRule.OPEN:
        # Someone known only from records plays no more games, and so needs no entry.
        people = Player.objects.filter(IdIn("pk", playing | _in_live_games(season)))
        Entry.objects.bulk_create(
            Entry(season=season, player=player, state=EntryState.ENTERED, changes=[[0, True]])
            for player in people.exclude(telegram_id=None).exclude(entries__season=season)
        )


def _hand_over_strays(season: Season) -> None:
    """Games that another open season's new dates left out belong to this one if it covers them."""
    others = season.league.seasons.filter(closed_at=None).exclude(pk=season.pk)
    strays = Result.objects.filter(
        season__in=others, round_table=None, started_at__gte=season.starts_at
    )
    if season.ends_at:
        strays = strays.filter(started_at__lt=season.ends_at)
    Credit.objects.filter(result__in=strays).update(season=season)
    strays.update(season=season)
