"""Who came to a table, and what that is worth. The caller holds the league's lock."""

from django.db.models import Exists, OuterRef, Q

from games.leagues.models import Attendance, Entry, EntryState, Round, RoundTable
from games.leagues.services.people.identity import Identities
from games.leagues.services.tables.kept_out import is_kept_out
from games.leagues.services.tables.one_each import plays_elsewhere
from games.models import Game, Seat, Status
from games.models.loaded_game import LoadedGame
from games.services.endings import conclude

# Of a check-in.
HAS_LEFT_SEASON = Q(player__is_forgotten=True) | Exists(
    Entry.objects.filter(season=OuterRef("round__season"), player=OuterRef("player")).exclude(
        state=EntryState.ENTERED
    )
)
IS_NOT_ON_TELEGRAM = Q(player__telegram_id=None)


def without_a_game(round: Round) -> Attendance:
    """For someone who was ready to play. A final that is not played must move nobody."""
    return Attendance.EXCUSED if round.is_final else Attendance.BYE


def lock_lobby(table: RoundTable) -> LoadedGame | None:
    waiting = Game.objects.filter(pk=table.game_id or 0, status=Status.LOBBY)
    return next(iter(LoadedGame.lock_all(waiting)), None)


def close_lobby(table: RoundTable) -> None:
    if waiting := lock_lobby(table):
        conclude(waiting, Status.CLOSED)


def settle(table: RoundTable) -> None:
    """Note who came to its game. If that has not started, the table is called off."""
    close_lobby(table)
    game = Game.objects.filter(pk=table.game_id or 0).first()
    unplayed = without_a_game(table.round)
    if game and game.started_at:
        _note(table, game.pk, came=Attendance.PLAYED, missing=Attendance.NO_SHOW)
    elif game and not _seats_were_still_kept(game):
        _note(table, game.pk, came=unplayed, missing=Attendance.NO_SHOW)
    else:
        _note(table, None, came=unplayed, missing=unplayed)


def follow_result(table: RoundTable) -> None:
    """For a table in person, whenever its result is entered, corrected, voided or restored."""
    if result := table.results.decisive().first():
        _note(table, result.game_id, came=Attendance.PLAYED, missing=Attendance.NO_SHOW)
    else:
        expect_again(table)


def expect_again(table: RoundTable) -> None:
    table.game, table.settled, table.released = None, False, False
    table.called_off_with_season = False
    table.save()
    table.check_ins.update(attendance=Attendance.EXPECTED)


def _seats_were_still_kept(game: Game) -> bool:
    return bool(game.finished_at and game.reserved_until and game.finished_at < game.reserved_until)


def _note(table: RoundTable, game_id: int | None, *, came: Attendance, missing: Attendance) -> None:
    identities = Identities.of(table.round.season.league_id)
    seats = Seat.objects.filter(game=game_id or 0).values_list("player", flat=True)
    present = [identities.head(player) for player in seats]
    table.check_ins.filter(player__in=present).update(attendance=came)
    absent = table.check_ins.exclude(player__in=present)
    absent.update(attendance=missing)
    absent.filter(HAS_LEFT_SEASON | is_kept_out() | plays_elsewhere()).update(
        attendance=Attendance.EXCUSED
    )
    if not table.in_person:
        # They had no way to press Join.
        absent.filter(IS_NOT_ON_TELEGRAM, attendance=Attendance.NO_SHOW).update(
            attendance=Attendance.EXCUSED
        )
    table.settled = True
    table.save(update_fields=["settled"])
