"""Imported games count in a season only when an organiser adds them."""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.urls import reverse

from games.jobs.held import hold
from games.jobs.long_writes import turn
from games.jobs.running import start_job
from games.jobs.work import JobRun, Work, request_by
from games.leagues.models import CorrectionKind, League, Result, Season
from games.leagues.services import limits
from games.leagues.services.locks import lock_open_season
from games.leagues.services.people.merging.doubles import look_for_doubles
from games.leagues.services.results.entering import not_entered, unscored
from games.leagues.services.results.rescoring import is_small, note_change, rescoring_steps
from games.leagues.services.scope import visible_leagues
from games.leagues.services.trail import note_correction
from games.models import Game, Job, Player, Seat
from games.models.loaded_game import LoadedGame
from games.records.format import Refusal
from games.records.importing import Progress, find_games, import_games
from games.records.jobs import RecordsPreview, preview_records
from games.records.reading import MEGABYTE, FileLimits
from games.records.storing import BATCH
from games.refused import Refused

LARGEST_FILE = 30_000_000
FILE_LIMITS = FileLimits(lines=3 * limits.UPLOADED_GAMES, unpacked=60 * MEGABYTE, parts=400_000)
PROBLEMS_SHOWN = 5
# Of an upload's time.
_READING_SHARE = 0.7


def imported_games() -> QuerySet[Game]:
    chatless = Game.objects.filter(Q(group=None) | Q(group__chat_id=None, group__is_private=False))
    # What was entered in a season is that league's alone.
    return chatless.exclude(pk__in=Result.objects.in_person().values("game"))


def own_source(league: League) -> str:
    """A league's uploads are kept apart, so their ids can never name anyone else's games."""
    return f"league {hashlib.sha256(league.token.encode()).hexdigest()[:10]}"


def upload_games(season: Season, file: IO[bytes], *, by: User) -> Job:
    """The job is held until its preview is confirmed."""
    if file.seek(0, 2) > LARGEST_FILE:
        raise Refused("The file is over 30 MB. Split it, or pack it with gzip.")
    return hold(UploadGames(open_season(season.pk).pk, own_source(season.league)), by, file)


def add_source(season: Season, source: str, *, by: User) -> Job:
    """For superusers, since a source can be anyone's."""
    return start_job(AddImportedGames(open_season(season.pk).pk, source), by)


@turn()
def open_season(key: int) -> Season:
    if (season := Season.objects.filter(pk=key).first()) is None:
        raise Refused("The season has been deleted.")
    lock_open_season(season)
    return season


class SeasonWork(Work):
    """Adding games to a season, which its organisers may do."""

    season: int

    def leads_to(self) -> str:
        return reverse("admin:leagues_season_games", args=[self.season])

    def is_allowed(self, user: User) -> bool:
        return visible_leagues(request_by(user)).filter(seasons=self.season).exists()

    def may_be_small(self) -> bool:
        season = Season.objects.filter(pk=self.season).first()
        return season is None or is_small(season.league_id)


class AddImportedGames(SeasonWork):
    title = "Add imported games to a season"

    source: str
    added: int = 0
    # Its row in the season's audit trail.
    correction: int | None = None

    def steps(self, run: JobRun) -> Iterator[None]:
        return self._add_and_score(run, start=0)

    def summary(self) -> str:
        return f"Games added: {self.added:,}."

    def is_allowed(self, user: User) -> bool:
        return user.is_superuser

    def _games(self) -> Iterable[int]:
        return _from_source(self.source).values_list("pk", flat=True)

    def _add_and_score(self, run: JobRun, start: float) -> Iterator[None]:
        assert run.job.owner
        season, half = open_season(self.season), (1 - start) / 2
        new = not_entered(season, self._games())
        total = self.added + len(new)
        for first in range(0, len(new), BATCH):
            batch = LoadedGame.read_all(Game.objects.filter(pk__in=new[first : first + BATCH]))
            results = [unscored(season, loaded, is_imported=True) for loaded in batch]
            with run.step(start + half * self.added / total):
                self._add(open_season(self.season), results, run.job.owner)
            yield
        look_for_doubles(season.league)
        yield from rescoring_steps(season.league_id, run, start + half)

    def _add(self, season: Season, results: list[Result], by: User) -> None:
        # Another organiser may be adding the same games.
        games = [result.game_id for result in results]
        entered = Result.objects.filter(season__league=season.league_id, game__in=games)
        taken = set(entered.values_list("game", flat=True))
        if results := [result for result in results if result.game_id not in taken]:
            added = self.added + len(Result.objects.bulk_create(results))
            reason = f"Imported games: {added:,}"
            if self.correction is None:
                self.correction = note_correction(season, CorrectionKind.IMPORT, reason, by).pk
            season.corrections.filter(pk=self.correction).update(reason=reason)
            note_change(season.league_id)
            self.added = added


class UploadGames(AddImportedGames):
    title = "Add a file of games to a season"

    progress: Progress = Progress()
    refusals: list[Refusal] = []
    # The source also has the games of files that were stopped, or are meant for another season.
    in_file: set[int] = set()
    is_read: bool = False
    # Why reading stopped, if the league reached a limit.
    stopped: str = ""

    def steps(self, run: JobRun) -> Iterator[None]:
        if not self.is_read:
            # It may have closed while the preview was open.
            open_season(self.season)
            yield from self._read(run)
            with run.step(_READING_SHARE):
                self.is_read = True
        yield from self._add_and_score(run, start=_READING_SHARE)

    def summary(self) -> str:
        added = super().summary()
        return added if self.is_read else f"Reading the file: {self.progress}. {added}"

    def problems(self) -> list[str]:
        return [*filter(None, [self.stopped]), *map(str, self.refusals)]

    def is_allowed(self, user: User) -> bool:
        return SeasonWork.is_allowed(self, user)

    def preview(self, job: Job) -> RecordsPreview:
        return preview_records(job, self.source)

    def _games(self) -> Iterable[int]:
        # A full league reads no file, yet must be able to finish the one that filled it.
        is_unread = self.stopped and not self.progress.share
        return [game for game in super()._games() if is_unread or game in self.in_file]

    def _read(self, run: JobRun) -> Iterator[None]:
        @contextmanager
        def saving(progress: Progress) -> Iterator[None]:
            with run.step(_READING_SHARE * progress.share):
                yield
                self.in_file.update(find_games(progress.games))
                refusals = sorted(self.refusals + progress.refusals, key=lambda r: not r.is_last)
                self.progress, self.refusals = progress, refusals[:PROBLEMS_SHOWN]

        if self._is_full():
            return
        with run.input() as file:
            stored = self.progress.stored
            for progress in import_games(
                file, source=self.source, limits=FILE_LIMITS, after=self.progress, step=saving
            ):
                if progress.stored > stored and self._is_full():
                    return
                stored = progress.stored
                yield

    def _is_full(self) -> bool:
        if limit := _limit_reached(self.source):
            verb = "Reading stopped" if self.progress.share else "The file was not read"
            self.stopped = f"{verb}: {limit}"
        return bool(limit)


def _limit_reached(source: str) -> str | None:
    """Counted afresh each time, since uploads can run side by side."""
    games = Game.objects.filter(_within(source))
    for rows, most, what in (
        (games, limits.UPLOADED_GAMES, "games"),
        (Player.objects.filter(_within(source)), limits.UPLOADED_PLAYERS, "players"),
        (Seat.objects.filter(game__in=games), limits.UPLOADED_SEATS, "seats"),
    ):
        if rows.count() >= most:
            return f"a league can upload {most:,} {what}. Ask the site’s admin to import more."
    return None


def _from_source(source: str) -> QuerySet[Game]:
    return imported_games().filter(_within(source))


def _within(source: str) -> Q:
    return Q(source=source) | Q(source__startswith=f"{source}/")
