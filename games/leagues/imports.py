"""Imported games count in a season only when an organiser adds them."""

import hashlib
from typing import IO

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet

from games.leagues.corrections import note_correction
from games.leagues.locks import lock_open_season
from games.leagues.models import CorrectionKind, League, Season
from games.leagues.results import enter_games, recompute
from games.models import Game
from games.records.importing import import_games
from games.records.storing import NO_CHAT
from games.refused import Refused

LARGEST_FILE = 30_000_000
MOST_GAMES = 12_000


def imported_games() -> QuerySet[Game]:
    return Game.objects.filter(Q(group=None) | Q(group__chat_id__lte=NO_CHAT))


def own_source(league: League) -> str:
    """A league's uploads are kept apart, so their ids can never name anyone else's games."""
    return f"league {hashlib.sha256(league.token.encode()).hexdigest()[:10]}"


def upload_games(season: Season, file: IO[bytes], *, by: User) -> tuple[int, list[str]]:
    """Returns how many games were added, and what was wrong with the first few that were not."""
    if file.seek(0, 2) > LARGEST_FILE:
        raise Refused("The file is over 30 MB. Split it, or pack it with gzip.")
    with transaction.atomic():
        lock_open_season(season)
    source, problems = own_source(season.league), list[str]()
    room = MOST_GAMES - _from_source(source).count()
    if room <= 0:
        raise Refused(f"A league can upload {MOST_GAMES:,} games. Ask the site’s admin for more.")
    for progress in import_games(file, source=source):
        problems += map(str, progress.refusals)
        if progress.stored >= room or progress.known + progress.refused > MOST_GAMES:
            problems.insert(0, f"Reading stopped: a league can upload {MOST_GAMES:,} games.")
            break
    return add_source(season, source, by=by), problems[:5]


@transaction.atomic
def add_source(season: Season, source: str, *, by: User) -> int:
    """The caller has checked that this source is theirs to see. Returns how many were new."""
    lock_open_season(season)
    games = _from_source(source)
    if added := enter_games(season, games.values_list("pk", flat=True), imported=True):
        note_correction(season, CorrectionKind.IMPORT, f"Imported games: {added:,}", by)
        recompute(season.league)
    return added


def _from_source(source: str) -> QuerySet[Game]:
    return imported_games().filter(Q(source=source) | Q(source__startswith=f"{source}/"))
