"""Imported games count in a season only when an organiser adds them."""

import hashlib
from typing import IO

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet

from games.jobs.long_writes import turn
from games.leagues.models import CorrectionKind, League, Result, Season
from games.leagues.services import limits
from games.leagues.services.locks import lock_open_season
from games.leagues.services.results.corrections import note_correction
from games.leagues.services.results.entering import not_entered, note_change, rescore, unscored
from games.models import Game, Player, Seat
from games.models.loaded_game import LoadedGame
from games.records.format import Refusal
from games.records.importing import import_games
from games.records.reading import MEGABYTE, FileLimits
from games.records.storing import BATCH
from games.refused import Refused

LARGEST_FILE = 30_000_000
FILE_LIMITS = FileLimits(lines=3 * limits.UPLOADED_GAMES, unpacked=60 * MEGABYTE, parts=400_000)
PROBLEMS_SHOWN = 5


def imported_games() -> QuerySet[Game]:
    return Game.objects.filter(Q(group=None) | Q(group__chat_id=None, group__is_private=False))


def own_source(league: League) -> str:
    """A league's uploads are kept apart, so their ids can never name anyone else's games."""
    return f"league {hashlib.sha256(league.token.encode()).hexdigest()[:10]}"


def upload_games(season: Season, file: IO[bytes], *, by: User) -> tuple[int, list[str]]:
    """Returns how many games were added, and what was wrong with the first few that were not."""
    if file.seek(0, 2) > LARGEST_FILE:
        raise Refused("The file is over 30 MB. Split it, or pack it with gzip.")
    with turn():
        lock_open_season(season)
    source = own_source(season.league)
    problems = _store(file, source)
    return add_source(season, source, by=by), problems


def add_source(season: Season, source: str, *, by: User) -> int:
    """The caller has checked that this source is theirs to see. Returns how many were new.

    If it is cut short, calling it again adds the rest.
    """
    new, added = not_entered(season, _from_source(source).values_list("pk", flat=True)), 0
    note = None
    for first in range(0, len(new), BATCH):
        batch = Game.objects.filter(pk__in=new[first : first + BATCH])
        results = [
            unscored(season, loaded, is_imported=True) for loaded in LoadedGame.read_all(batch)
        ]
        with turn():
            lock_open_season(season)
            # The same file may have been sent twice at once.
            entered = Result.objects.filter(season__league=season.league_id, game__in=batch)
            taken = set(entered.values_list("game", flat=True))
            if results := [result for result in results if result.game_id not in taken]:
                added += len(Result.objects.bulk_create(results))
                reason = f"Imported games: {added:,}"
                note = note or note_correction(season, CorrectionKind.IMPORT, reason, by)
                season.corrections.filter(pk=note.pk).update(reason=reason)
                note_change(season.league_id)
    rescore(season.league_id)
    return added


def _store(file: IO[bytes], source: str) -> list[str]:
    if full := _limit_reached(source):
        return [f"The file was not read: {full}"]
    refusals, stored = list[Refusal](), 0
    for progress in import_games(file, source=source, limits=FILE_LIMITS):
        refusals = sorted([*refusals, *progress.refusals], key=lambda each: not each.is_last)
        del refusals[PROBLEMS_SHOWN:]
        if progress.stored > stored and (full := _limit_reached(source)):
            return [f"Reading stopped: {full}", *map(str, refusals)]
        stored = progress.stored
    return list(map(str, refusals))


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
