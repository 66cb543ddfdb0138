"""Entering a result in a season, and correcting it. Call `rescore` after the transaction."""

from collections.abc import Sequence
from datetime import datetime

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from games.in_person.scorecard import Scorecard
from games.leagues.models import CorrectionKind, Result, RoundTable, Season, Submission
from games.leagues.models.result import read_outcome
from games.leagues.services import limits
from games.leagues.services.in_person import trail, verdicts
from games.leagues.services.in_person.checks import (
    check_result,
    line_up,
    moment_of,
    require_no_doubt,
)
from games.leagues.services.in_person.open_tables import OpenTables
from games.leagues.services.in_person.values import InPersonResult, as_told, told_of
from games.leagues.services.locks import lock_open_season
from games.leagues.services.people import entries
from games.leagues.services.people.guests import make_guests
from games.leagues.services.people.merging.merges import part_tablemates
from games.leagues.services.people.typed import Typed
from games.leagues.services.results.entering import outcome_json, score_at_once
from games.leagues.services.results.rescoring import note_change
from games.leagues.services.tables import attendance, one_each
from games.leagues.services.trail import note_correction
from games.models import Game, Player, Seat, Status
from games.models.loaded_game import LoadedGame
from games.refused import Refused
from games.services.people.players import new_record_key
from games.stats.aftermath import rewrite_summaries
from games.wording.names import seat_name


@transaction.atomic
def store_result(
    season: Season,
    told: InPersonResult,
    *,
    by: User,
    table: RoundTable | None = None,
    sure: bool = False,
    approving: Submission | None = None,
) -> Result:
    """The caller has checked that the players are the league's. Raises Refused, or a Doubt."""
    lock_open_season(season)
    card = check_result(season, told)
    sent_in = verdicts.waiting_with(approving) if approving else []
    if table and (other := table.results.decisive().first()):
        raise Refused(f"{table} has a result already, game {other.game_id}. Correct or void that.")
    _require_room(season)
    table = table or _waiting_table(season, told)
    if not sure:
        more = _scoring_twice(season, told, table) if table else _nearly_a_table(season, told)
        require_no_doubt(season, told, *more)
    sent_in = sent_in or verdicts.waiting_for(season, told, card)
    played_at = moment_of(season, told.day, sent_in[0].at if sent_in else timezone.now())
    loaded = LoadedGame.create(Game(record_id=new_record_key(), status=Status.FINISHED))
    result = Result(season=season, game=loaded.game, round_table=table)
    stored = _write(result, loaded, told, card, played_at)
    if not score_at_once(result, is_new=True):
        note_change(season.league_id)
    lines = trail.entry_lines(stored, sent_in)
    is_amended = approving is not None and not verdicts.is_as_sent(approving, told, card)
    approval = "Amended and approved" if is_amended else "Approved"
    _note(result, approval if sent_in else "Entered", by, lines)
    verdicts.approve(sent_in, result, is_amended=is_amended)
    return result


@transaction.atomic
def correct_result(
    result: Result,
    told: InPersonResult,
    *,
    shown: InPersonResult,
    reason: str,
    by: User,
    sure: bool = False,
) -> None:
    """`shown` is the result as its corrector last saw it."""
    season = result.season
    lock_open_season(season)
    result.refresh_from_db()
    loaded, old = LoadedGame.lock(result.game_id), told_of(result)
    assert loaded is not None
    assert result.started_at is not None
    if result.voided:
        raise Refused("That game is void. Restore it first.")
    card = check_result(season, told)
    if not sure:
        # Its text names their correction, so that a yes does not answer for a later one.
        latest = result.corrections.first()
        meanwhile = f"Someone else has just corrected this game (“{latest and latest.reason}”)."
        stale = [f"{meanwhile} Going ahead replaces that."] if old != shown else []
        require_no_doubt(season, told, *stale, correcting=result)
    is_moved, scored_for = told.day != old.day, _scored_for(result)
    played_at = moment_of(season, told.day, timezone.now()) if is_moved else result.started_at
    lines = trail.change_lines(old, _write(result, loaded, told, card, played_at))
    stayed = {each.player for each in old.attendees}
    newly_in = sorted(stayed & _scored_for(result) - scored_for, key=str)
    lines += [f"{trail.mention(player)}: not entered → entered" for player in newly_in]
    if not lines:
        raise Refused("Nothing was changed.")
    _note(result, reason, by, lines)
    score_at_once(result, is_new=False)
    note_change(season.league_id)


def _waiting_table(
    season: Season, told: InPersonResult, *, or_most: bool = False
) -> RoundTable | None:
    people = [person for person, _side in line_up(season, told)]
    return OpenTables(season).of(people, told.day, or_most=or_most)


def _require_room(season: Season) -> None:
    games = Result.objects.in_person()
    for what, held, most in (
        ("season", games.filter(season=season), limits.IN_PERSON_A_SEASON),
        ("league", games.filter(season__league=season.league_id), limits.IN_PERSON_A_LEAGUE),
    ):
        if held.count() >= most:
            raise Refused(f"A {what} can have {most:,} games in person at most.")


def _scoring_twice(season: Season, told: InPersonResult, table: RoundTable) -> list[str]:
    people = [person for person, _side in line_up(season, told)]
    if not (names := one_each.who_has_scored(table.round, people)):
        return []
    return [f"Played at another table of {table.round}, and would score twice: {', '.join(names)}."]


def _nearly_a_table(season: Season, told: InPersonResult) -> list[str]:
    """As when someone did not come. Left waiting, that table could bring them all a bye too."""
    if (table := _waiting_table(season, told, or_most=True)) is None:
        return []
    return [
        f"This looks like {table}. If it is, enter it from that round’s page. "
        "Going ahead makes it a game outside the round."
    ]


def _write(
    result: Result, loaded: LoadedGame, told: InPersonResult, card: Scorecard, played_at: datetime
) -> InPersonResult:
    """Returns the result with all that follows from it, and with keys for its new guests."""
    season, game = result.season, loaded.game
    players, now = _players(season, told), timezone.now()
    if result.started_at != played_at:
        # A day that has not come must not hold back the ratings of games that end before it.
        result.started_at, result.at = played_at, min(played_at, now)
    game.scorecard = card.to_stored()
    game.created_at = game.started_at = game.finished_at = played_at
    loaded.save()
    part_tablemates(season, [player.pk for player in players])
    _seat(loaded, players)
    rewrite_summaries(loaded)
    # Nobody can enter at a real table, so an organiser who enters them afterwards is in time.
    then, since = (entries.entered_among(season, players, at) for at in (played_at, now))
    result.outcome = outcome_json(loaded, then | since)
    result.save()
    if result.round_table:
        attendance.follow_result(result.round_table)
    return as_told(told.day, (player.pk for player in players), card)


def _players(season: Season, told: InPersonResult) -> list[Player]:
    keys = [each.player for each in told.attendees]
    known = Player.objects.in_bulk([key for key in keys if isinstance(key, int)])
    if any(isinstance(key, int) and key not in known for key in keys):
        raise Refused("One of the players was a guest who has been deleted.")
    names = [key for key in keys if isinstance(key, str)]
    guests = make_guests(season.league, list(map(Typed.read, names))) if names else []
    if guests:
        entries.enter_listed(season, [guest.pk for guest in guests])
    return [known[key] if isinstance(key, int) else guests[names.index(key)] for key in keys]


def _seat(loaded: LoadedGame, players: Sequence[Player]) -> None:
    Seat.objects.filter(game=loaded.game).delete()
    loaded.stints = []
    for position, player in enumerate(players):
        name = seat_name(player, [seat.name for seat in loaded.stints])
        loaded.stints.append(Seat(game=loaded.game, player=player, position=position, name=name))
    Seat.objects.bulk_create(loaded.stints)


def _scored_for(result: Result) -> set[int | str]:
    return {part.player for part in read_outcome(result.outcome).participants if part.entered}


def _note(result: Result, reason: str, by: User, lines: list[str]) -> None:
    details = "\n".join(lines)
    note_correction(
        result.season, CorrectionKind.RESULT, reason, by, result=result, details=details
    )
