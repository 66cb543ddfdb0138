"""Opening a round's tables, and noting who came."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.leagues.models import Attendance, News, NewsKind, RoundState, RoundTable
from games.leagues.services.locks import lock_round
from games.models import Game, Player, Status
from games.models.loaded_game import LoadedGame
from games.models.setup import Setup
from games.refused import Refused
from games.services.endings import conclude
from games.services.seating import lobby

_OVER = "This round is not being played. To reopen it, give it a later closing date."


def open_table(table: RoundTable) -> None:
    """The caller holds the league's lock. Raises Refused while another game has the spot."""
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
        News.objects.create(kind=NewsKind.TABLE_OPEN, season=round.season, table=table)


def give_topic(table_id: int, topic: int | None) -> None:
    """None if Telegram would not make one: the table then takes its turn in the group itself."""
    waiting = RoundTable.objects.filter(pk=table_id, topic=None)
    waiting.update(topic=topic or 0, topic_refused=topic is None)


def settle(table: RoundTable) -> None:
    """Whoever did not come is a no-show. Whoever came to a table that never started has a bye."""
    for waiting in LoadedGame.lock_all(
        Game.objects.filter(pk=table.game_id or 0, status=Status.LOBBY)
    ):
        conclude(waiting, Status.CLOSED)
    played = LoadedGame.read(table.game_id or 0)
    if played is None:
        table.check_ins.update(attendance=Attendance.BYE)
    else:
        came = [stint.player_id for stint in played.stints]
        attendance = Attendance.PLAYED if played.is_dealt else Attendance.BYE
        table.check_ins.filter(player__in=came).update(attendance=attendance)
        table.check_ins.exclude(player__in=came).update(attendance=Attendance.NO_SHOW)
    table.settled = True
    table.save(update_fields=["settled"])


@transaction.atomic
def stop_waiting(table: RoundTable) -> None:
    """Let the table start without those who are missing, or with others in their seats."""
    lock_round(table.round, RoundState.PLAYING, otherwise=_OVER)
    waiting = LoadedGame.lock_all(Game.objects.filter(pk=table.game_id or 0, status=Status.LOBBY))
    if not waiting:
        raise Refused("That table is not waiting for anyone.")
    waiting[0].game.reserved_until = timezone.now()
    waiting[0].announce()
    waiting[0].save()
    RoundTable.objects.filter(pk=table.pk).update(released=True)


def can_open_again(table: RoundTable) -> bool:
    if not table.settled or (table.game and table.game.is_live):
        return False
    is_finished = table.game is not None and table.game.status == Status.FINISHED
    return not is_finished or table.results.filter(game=table.game, voided=True).exists()


@transaction.atomic
def open_again(table: RoundTable) -> None:
    lock_round(table.round, RoundState.PLAYING, otherwise=_OVER)
    table.refresh_from_db()
    if not can_open_again(table):
        raise Refused("Only a table that was called off, or whose game is void, can open again.")
    table.game, table.settled, table.released = None, False, False
    table.save()
    table.check_ins.update(attendance=Attendance.EXPECTED)
