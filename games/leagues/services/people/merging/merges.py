"""Merging two rows of a league, and parting them. Call `rescore` afterwards.

Closed seasons stay as they were closed.
"""

from collections.abc import Collection

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet

from games.jobs.long_writes import turn
from games.leagues.models import (
    Attendance,
    CheckIn,
    CorrectionKind,
    Merge,
    PossibleDouble,
    RatingBook,
    Result,
    RoundState,
    Season,
)
from games.leagues.services.locks import lock_league, lock_open_season
from games.leagues.services.people.identity import Identities
from games.leagues.services.people.merging.carrying import follow_merges
from games.leagues.services.trail import note_correction
from games.models import Player, Seat
from games.refused import Refused

# Every page follows a person's merges from row to row.
MOST_ROWS = 50
SAME_PERSON = "The same person."
ALREADY_PARTED = "Those rows have already been parted."


@turn()
def merge(season: Season, row: Player, other: Player, *, reason: str, by: User | None) -> Merge:
    """`other` is kept, unless `row` is more of a player: on Telegram, or else a guest."""
    lock_open_season(season)
    identities = Identities.of(season.league_id)
    _require_one_person(season, identities.rows(row.pk), identities.rows(other.pk))
    heads = (Player.objects.get(pk=identities.head(each.pk)) for each in (row, other))
    merged, kept = sorted(heads, key=_standing)
    made = season.league.merges.create(player=merged, into=kept)
    asked = season.league.possible_doubles.filter(rejected=False)
    asked.filter(Q(player=merged) | Q(into=merged)).delete()
    _take_effect(season, made, CorrectionKind.MERGE, reason, by)
    return made


@turn()
def part(season: Season, made: Merge, *, reason: str, by: User | None) -> None:
    lock_open_season(season)
    if not season.league.merges.filter(pk=made.pk).exists():
        raise Refused(ALREADY_PARTED)
    _part(season, made, reason, by)


def part_tablemates(season: Season, players: Collection[int]) -> None:
    """For a game that is about to be stored: those who sat in it are different people."""
    if Identities.of(season.league_id).doubled_among(players):
        with turn():
            lock_league(season.league_id)
            while pair := Identities.of(season.league_id).doubled_among(players):
                part_pair(season, *pair, reason="They sat in the same game.")


def part_pair(season: Season, row: int, other: int, *, reason: str) -> None:
    """Undo the latest of the merges that join them. The caller holds the lock."""
    identities = Identities.of(season.league_id)
    between = set(identities.way_to_head(row)) ^ set(identities.way_to_head(other))
    _part(season, season.league.merges.filter(player__in=between).latest("pk"), reason, None)


def seats_in(league_id: int) -> QuerySet[Seat]:
    """Only in its own results: what people play elsewhere is not the league's to know."""
    return Seat.objects.filter(game__results__season__league=league_id)


def _part(season: Season, made: Merge, reason: str, by: User | None) -> None:
    Merge.objects.filter(pk=made.pk).delete()
    # Or they would be merged again the next time that the player came.
    PossibleDouble.objects.update_or_create(
        league=season.league, player=made.player, into=made.into, defaults={"rejected": True}
    )
    _take_effect(season, made, CorrectionKind.PART, reason, by)


def _take_effect(
    season: Season, made: Merge, kind: CorrectionKind, reason: str, by: User | None
) -> None:
    identities = Identities.of(season.league_id)
    rows = {*identities.rows(made.player_id), *identities.rows(made.into_id)}
    played_in = set(_results_of(season.league_id, rows).values_list("season", flat=True))
    for each in season.league.seasons.filter(closed_at=None):
        if follow_merges(each) or each == season or each.pk in played_in:
            note_correction(each, kind, reason, by, player=made.player, other=made.into)
    if played_in:
        RatingBook.mark_unscored(season.league_id)


def _require_one_person(season: Season, rows: list[int], others: list[int]) -> None:
    if rows == others:
        raise Refused("They are one row already.")
    if len(rows) + len(others) > MOST_ROWS:
        raise Refused(f"One person can have {MOST_ROWS} rows at most.")
    theirs = Seat.objects.filter(player__in=others).values("game")
    if shared := _results_of(season.league_id, rows).filter(game__in=theirs).first():
        raise Refused(f"They both sat in game {shared.game_id}, so they are two people.")
    awaited = CheckIn.objects.filter(
        round__season__league=season.league_id,
        round__state=RoundState.PLAYING,
        attendance=Attendance.EXPECTED,
    )
    rounds = awaited.filter(player=others[0]).values("round")
    if both := awaited.filter(player=rows[0], round__in=rounds).first():
        raise Refused(f"Both have a seat in {both.round}. Merge them once one table has started.")


def _results_of(league_id: int, rows: Collection[int]) -> QuerySet[Result]:
    sat = Seat.objects.filter(player__in=rows).values("game")
    return Result.objects.filter(season__league=league_id, game__in=sat).order_by()


def _standing(player: Player) -> tuple[bool, bool]:
    return player.telegram_id is not None, hasattr(player, "guest")
