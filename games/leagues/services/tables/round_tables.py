"""Opening a round's tables, and keeping their seats."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.leagues.models import News, NewsKind, RoundState, RoundTable
from games.leagues.services.locks import lock_round
from games.leagues.services.tables import attendance
from games.models import Game, Player, Status
from games.models.loaded_game import LoadedGame, save_games
from games.models.setup import Setup
from games.refused import Refused
from games.services.seating import lobby

_OVER = "This round is not being played. To reopen it, give it a later closing date."


def open_table(table: RoundTable) -> None:
    """The caller holds the league's lock. Raises Refused while another game has the spot."""
    assert table.group
    round, now = table.round, timezone.now()
    # Half of the time that is left, at most: without the missing, the rest must still start.
    hold = min(timedelta(seconds=round.hold_seconds), (round.closes_at - now) / 2)
    earlier = table.game.reserved_until if table.game else None
    opened = lobby.open_lobby(
        group=table.group,
        topic=table.topic or 0,
        host=None,
        setup=Setup(roles=round.season.special_roles, turn_seconds=round.turn_seconds),
        reserved_for=list(Player.objects.filter(check_ins__table=table)),
        reserved_until=earlier or now + hold,
    )
    table.game = opened.game
    table.save(update_fields=["game"])
    if earlier is None:
        _tell_its_players(table)


def give_topic(table_id: int, topic: int | None) -> None:
    """None if Telegram would not make one: the table then takes its turn in the group itself."""
    waiting = RoundTable.objects.filter(pk=table_id, topic=None)
    waiting.update(topic=topic or 0, topic_refused=topic is None)


@transaction.atomic
def stop_waiting(table: RoundTable) -> None:
    """Let the table start without those who are missing, or with others in their seats."""
    lock_round(table.round, RoundState.PLAYING, otherwise=_OVER)
    if (waiting := attendance.lock_lobby(table)) is None:
        raise Refused("That table is not waiting for anyone.")
    waiting.game.reserved_until = timezone.now()
    waiting.announce()
    waiting.save()
    RoundTable.objects.filter(pk=table.pk).update(released=True)


@transaction.atomic
def keep_open(table: RoundTable) -> None:
    """Its players were told that they have until the round closes, however idle its lobby is."""
    if waiting := attendance.lock_lobby(table):
        waiting.game.expires_at = table.round.closes_at
        waiting.save()


def keep_seats_longer(since: datetime, by: timedelta) -> None:
    """Nobody could press Join for that long."""
    tables = RoundTable.objects.filter(settled=False, released=False).values("game")
    kept = Game.objects.filter(pk__in=tables, status=Status.LOBBY, reserved_until__gt=since)
    lobbies = LoadedGame.lock_all(kept)
    for waiting in lobbies:
        assert waiting.game.reserved_until
        waiting.game.reserved_until += by
        waiting.touch()
    save_games(lobbies)


def drop_those_who_left(table: RoundTable) -> None:
    """Whoever was removed from the season, or withdrew. The caller holds the league's lock."""
    leaving = table.check_ins.filter(attendance.HAS_LEFT_SEASON)
    gone = set(leaving.values_list("player", flat=True))
    leaving.delete()
    if (waiting := attendance.lock_lobby(table)) is None:
        return
    staying = [player for player in waiting.game.reserved_for if player not in gone]
    if not staying:
        attendance.settle(table)
        return
    waiting.game.reserved_for = staying
    for seat in [seat for seat in waiting.seats if seat.player_id in gone]:
        lobby.leave(waiting, seat)
    waiting.touch()
    waiting.save()


def unplayed(tables: QuerySet[RoundTable]) -> QuerySet[RoundTable]:
    """Those that are still to start, or whose result is still to be entered."""
    return tables.filter(settled=False, game__started_at=None)


def can_open_again(table: RoundTable) -> bool:
    if not table.settled or (table.game and table.game.is_live):
        return False
    return not table.results.decisive().exists()


@transaction.atomic
def open_again(table: RoundTable) -> None:
    lock_round(table.round, RoundState.PLAYING, otherwise=_OVER)
    table.refresh_from_db()
    if not can_open_again(table):
        raise Refused("Only a table that was called off, or whose game is void, can open again.")
    attendance.expect_again(table)


@transaction.atomic
def call_off(table: RoundTable) -> None:
    """For a table that was to meet in person, and did not."""
    _lock_unplayed(table)
    attendance.settle(table)
    _tell_its_players(table)


@transaction.atomic
def meet_in_person(table: RoundTable) -> None:
    """For a table that was to be played online. It then waits for its result."""
    _lock_unplayed(table)
    attendance.close_lobby(table)
    table.in_person, table.group, table.topic = True, None, None
    attendance.expect_again(table)
    _tell_its_players(table)


def _tell_its_players(table: RoundTable) -> None:
    News.objects.create(kind=NewsKind.TABLE_OPEN, season=table.round.season, table=table)


def _lock_unplayed(table: RoundTable) -> None:
    lock_round(table.round, RoundState.PLAYING, RoundState.CLOSED, otherwise=_OVER)
    table.refresh_from_db()
    attendance.lock_lobby(table)
    if not unplayed(RoundTable.objects.filter(pk=table.pk)).exists():
        raise Refused("That table has been played, or called off.")
