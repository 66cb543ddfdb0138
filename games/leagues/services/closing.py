"""Closing a season, showing what that would do, and undoing it."""

import hashlib
from dataclasses import dataclass
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games.access.id_in import IdIn
from games.jobs.long_writes import turn
from games.leagues.models import (
    UNPUBLISHED,
    Attendance,
    CheckIn,
    CorrectionKind,
    News,
    NewsKind,
    RoundState,
    RoundTable,
    Season,
)
from games.leagues.scoring.standing import Standing
from games.leagues.services.ledger import byes_and_no_shows
from games.leagues.services.locks import lock_league, lock_open_season
from games.leagues.services.people.directory import public_names
from games.leagues.services.people.merging.carrying import follow_merges
from games.leagues.services.results.entering import enter_games, not_entered
from games.leagues.services.results.rescoring import note_change, rescore
from games.leagues.services.rounds import lifecycle, unattended
from games.leagues.services.rounds.loose_ends import loose_ends
from games.leagues.services.standings import name_all, require_scored, standings_of
from games.leagues.services.tables import attendance, round_tables
from games.leagues.services.trail import note_correction
from games.models import Game, Status
from games.refused import Refused

_LEADERS = 10


@dataclass(frozen=True)
class Closing:
    """What closing a season does."""

    loose_ends: list[str]
    # In the league's groups, besides the tables of rounds.
    live_games: int
    rounds_to_come: list[str]
    # Those who get one by it.
    byes: list[str]
    no_shows: list[str]
    leaders: list[Standing]

    @property
    def fingerprint(self) -> str:
        leaders = [(row.player, row.rank, row.score) for row in self.leaders]
        told = (self.loose_ends, self.live_games, self.rounds_to_come, self.byes, self.no_shows)
        return hashlib.sha256(repr((told, leaders)).encode()).hexdigest()


def preview_closing(season: Season) -> Closing:
    """It closes the season and takes that back, so the two cannot differ."""
    rescore(season.league_id)
    with turn():
        closing = _close(Season.objects.get(pk=season.pk))
        transaction.set_rollback(True)
    return closing


def close_season(season: Season, *, by: User, previewed: str | None = None) -> None:
    """Refused unless it does what the preview with that fingerprint showed."""
    rescore(season.league_id)
    with turn():
        closing = _close(Season.objects.get(pk=season.pk))
        if previewed not in (None, closing.fingerprint):
            raise Refused("The season is still open: something has changed. Check this again.")
        details = "\n".join(closing.loose_ends)
        note_correction(
            season, CorrectionKind.CLOSE, "The winners are announced.", by, details=details
        )
    season.refresh_from_db()


def reopen_season(season: Season, *, reason: str, by: User) -> None:
    """Its dates and rounds come back, and games that ended meanwhile count."""
    with turn():
        lock_league(season.league_id)
        season.refresh_from_db()
        if (closed_at := season.closed_at) is None:
            raise Refused("This season is open.")
        note_correction(season, CorrectionKind.REOPEN, reason, by)
        _restore_dates(season)
        season.closed_at = None
        season.save()
        _resume_rounds(season, timezone.now() - closed_at)
        unattended.give_back_check_in(season.rounds.all(), closed_at)
        follow_merges(season)
        _enter_tables_that_ended(season)
        _tell(season, NewsKind.REOPENED)
        note_change(season.league_id)
    rescore(season.league_id)


def _close(season: Season) -> Closing:
    lock_open_season(season)
    require_scored(season)
    unfinished = loose_ends(season)
    before = list(byes_and_no_shows(season).values_list("pk", flat=True))
    for round in season.rounds.filter(state=RoundState.PLAYING):
        unplayed = round_tables.unplayed(round.tables.filter(in_person=False))
        called_off = unplayed.update(called_off_with_season=True)
        lifecycle.close_round(round, quietly=not called_off)
        season.rounds.filter(pk=round.pk).update(closed_with_season=True)
    now = season.closed_at = timezone.now()
    season.planned_start, season.planned_end = season.starts_at, season.ends_at
    season.ends_at = min(season.ends_at or now, now)
    season.starts_at = min(season.starts_at, season.ends_at)
    season.save()
    _tell(season, NewsKind.WINNERS)
    new = byes_and_no_shows(season).exclude(IdIn("pk", before))
    live = Game.objects.filter(group__membership__league=season.league_id, status=Status.PLAYING)
    return Closing(
        loose_ends=unfinished,
        live_games=live.filter(round_table=None).count(),
        rounds_to_come=[str(round) for round in season.rounds.filter(state__in=UNPUBLISHED)],
        byes=_names(season, new.filter(attendance=Attendance.BYE)),
        no_shows=_names(season, new.filter(attendance=Attendance.NO_SHOW)),
        leaders=name_all(season, standings_of(season)[:_LEADERS]),
    )


def _names(season: Season, check_ins: QuerySet[CheckIn]) -> list[str]:
    players = check_ins.values_list("player", flat=True)
    return sorted(public_names(season.league_id, players).values())


def _tell(season: Season, kind: NewsKind) -> None:
    News.objects.create(kind=kind, season=season)
    for round in season.rounds.filter(state__in=(RoundState.CHECK_IN, RoundState.DRAWN)):
        lifecycle.tell(round, NewsKind.CALL)


def _restore_dates(season: Season) -> None:
    """As they were planned, as far as no other season has taken them."""
    if season.ends_at != season.closed_at:
        return
    starts, ends = season.planned_start or season.starts_at, season.planned_end
    others = season.league.seasons.exclude(pk=season.pk).exclude(ends_at=F("starts_at"))
    following = others.filter(Q(ends_at=None) | Q(ends_at__gt=starts)).order_by("starts_at").first()
    if following and following.starts_at <= starts:
        raise Refused(f"{following.name} has taken this season’s dates. Give it later ones first.")
    season.starts_at = starts
    season.ends_at = min(ends or following.starts_at, following.starts_at) if following else ends


def _resume_rounds(season: Season, closed_for: timedelta) -> None:
    """Each has the time that it had left."""
    cut_short = RoundTable.objects.filter(round__season=season, called_off_with_season=True)
    for table in cut_short:
        attendance.expect_again(table)
    season.rounds.filter(closed_with_season=True).update(
        state=RoundState.PLAYING, closed_with_season=False, closes_at=F("closes_at") + closed_for
    )


def _enter_tables_that_ended(season: Season) -> None:
    """Rescoring finds the other games, by their dates."""
    ended = RoundTable.objects.filter(
        round__season=season, game__started_at__isnull=False, game__finished_at__isnull=False
    )
    tables = dict(ended.values_list("game", "pk"))
    games = not_entered(season, tables)
    enter_games(season, games)
    for game in games:
        season.results.filter(game=game).update(round_table=tables[game])
