"""What an organiser may change after the fact. Each change leaves a row in the audit trail."""

from decimal import Decimal

from django.contrib.auth.models import User
from django.db import transaction

from games.jobs.long_writes import turn
from games.leagues.models import CorrectionKind, Result, Season
from games.leagues.services.locks import lock_open_season
from games.leagues.services.results.rescoring import note_change, rescore
from games.leagues.services.tables.voiding import follow_voiding
from games.leagues.services.trail import note_correction
from games.models import Player, Status
from games.models.loaded_game import LoadedGame
from games.refused import Refused
from games.stats.aftermath import rewrite_summaries


def set_voided(result: Result, voided: bool, *, reason: str, by: User) -> None:
    season = result.season
    with turn():
        lock_open_season(season)
        if not Result.objects.filter(pk=result.pk, voided=not voided).update(voided=voided):
            raise Refused("That game is already void." if voided else "That game is not void.")
        if result.is_in_person:
            _strike_out(result, voided)
        follow_voiding(result)
        kind = CorrectionKind.VOID if voided else CorrectionKind.RESTORE
        note_correction(season, kind, reason, by, result=result)
        note_change(season.league_id)
    rescore(season.league_id)


def _strike_out(result: Result, voided: bool) -> None:
    """Only an organiser's word says that it was played, so it leaves the statistics too."""
    loaded = LoadedGame.lock(result.game_id)
    assert loaded is not None
    loaded.game.status = Status.CANCELLED if voided else Status.FINISHED
    loaded.save()
    rewrite_summaries(loaded)


@transaction.atomic
def adjust(season: Season, player: Player, points: Decimal, *, reason: str, by: User) -> None:
    lock_open_season(season)
    if not points:
        raise Refused("Give some points, or take some away with a minus sign.")
    note_correction(season, CorrectionKind.ADJUST, reason, by, player=player, points=points)
