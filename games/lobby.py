"""From opening a lobby to the deal."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from random import Random, SystemRandom

from django.utils import timezone
from django.utils.translation import gettext as _

from games.endings import conclude
from games.models import Game, Group, Player, Seat, Status
from games.models.game import LIVE
from games.names import seat_name
from games.people import erase_if_free, new_record_key
from games.refused import Refused
from games.restoring import current_edition
from games.rules.flow import begin
from games.rules.setup import MAX_PLAYERS, build_deck, deal_cards
from games.setups import Setup
from games.table import Table

IDLE_SLOW_LOBBY = timedelta(days=3)
IDLE_FAST_LOBBY = timedelta(hours=2)
_COMPUTER_NAMES = "Kay Bors Enid Gareth Isolde Dagonet Elaine Tristan Lynette Pelleas".split()  # noqa: SIM905

chance: Random = SystemRandom()


def open_lobby(
    *,
    group: Group,
    topic: int = 0,
    host: Player | None,
    setup: Setup | None = None,
    reserved_for: Sequence[Player] = (),
    reserved_until: datetime | None = None,
) -> Table:
    """With no host, the first to join is. Until `reserved_until`, only `reserved_for` may sit."""
    Group.objects.select_for_update(no_key=True).get(pk=group.pk)
    if group.games.filter(topic=topic, status__in=LIVE).exists():
        raise Refused(_("A game is already on here. /status shows it."))
    game = Game.objects.create(
        group=group,
        topic=topic,
        record_id=new_record_key(),
        edition=current_edition(),
        setup=group.last_setup if setup is None else setup.to_stored(),
        reserved_for=[player.pk for player in reserved_for],
        reserved_until=reserved_until,
    )
    table = Table(game, [])
    if host:
        join(table, host)
    _keep_open(table)
    table.announce()
    table.save()
    return table


def open_lobbies(group: Group, topic: int) -> list[Table]:
    """The lobby in this chat or topic, locked, if there is one."""
    return Table.lock_all(group.games.filter(topic=topic, status=Status.LOBBY))


def join(table: Table, player: Player) -> None:
    _require_lobby(table)
    if table.seat_of(player):
        raise Refused(_("You are already in."))
    if is_reserved(table) and player.pk not in table.game.reserved_for:
        raise Refused(_("The seats at this table are reserved for its league players."))
    if len(table.seats) >= MAX_PLAYERS:
        raise Refused(_("The table is full: ten is the most that Avalon seats."))
    add_seat(table, player)
    table.game.host_id = table.game.host_id or player.pk
    _keep_open(table)


def add_seat(table: Table, player: Player, position: int | None = None) -> Seat:
    taken = [seat.name for seat in table.stints if seat.player != player]
    seat = Seat.objects.create(
        game=table.game,
        player=player,
        position=position,
        from_step=table.step,
        name=seat_name(player, taken),
    )
    table.stints.append(seat)
    return seat


def leave(table: Table, seat: Seat) -> None:
    _require_lobby(table)
    table.stints.remove(seat)
    seat.delete()
    hand_over_hosting(table, seat)
    _keep_open(table)
    if not table.people and not is_reserved(table):
        conclude(table, Status.CLOSED)
    if seat.player.wants_forgetting and not table.is_solo:
        erase_if_free(seat.player)


def hand_over_hosting(table: Table, leaving: Seat) -> None:
    if table.game.host_id == leaving.player_id:
        staying = (seat for seat in table.people if seat is not leaving and not seat.vacancy)
        table.game.host_id = next((seat.player_id for seat in staying), None)


def spare_computer(table: Table) -> Player:
    seated = {seat.player.name for seat in table.stints if seat.player.is_computer}
    name = next(name for name in _COMPUTER_NAMES if name not in seated)
    return Player.objects.get_or_create(
        source="",
        record_key=f"computer-{name.lower()}",
        defaults={"name": name, "is_computer": True},
    )[0]


def set_computers(table: Table, *, by: Player | None, count: int) -> None:
    require_host(table, by)
    computers = [seat for seat in table.seats if seat.player.is_computer]
    for seat in computers[count:]:
        leave(table, seat)
    for _missing in range(count - len(computers)):
        join(table, spare_computer(table))


def change_setup(table: Table, *, by: Player | None, setup: Setup) -> None:
    require_host(table, by)
    table.game.setup = setup.to_stored()
    if not table.game.reserved_for:
        Group.objects.filter(pk=table.game.group_id or 0).update(last_setup=table.game.setup)
    _keep_open(table)


def start(table: Table, *, by: Player | None) -> None:
    _require_lobby(table)
    if not table.seat_of(by):
        raise Refused(_("Only someone at the table can start the game. Press Join first."))
    seats, setup, game = table.seats, table.setup, table.game
    if is_reserved(table) and len(seats) < len(game.reserved_for):
        raise Refused(_("This league table waits until everyone with a reserved seat has joined."))
    deck = build_deck(len(seats), setup.roles)
    for position, seat in enumerate(chance.sample(seats, len(seats))):
        seat.position = position
    Seat.objects.bulk_update(seats, ["position"])
    table.set_state(begin(deal_cards(deck, setup.options, chance), setup.options))
    game.status, game.started_at = Status.PLAYING, timezone.now()
    if not game.reserved_for:
        Group.objects.filter(pk=game.group_id or 0).update(last_setup=game.setup)
    table.stop_clock(game.started_at)
    table.announce()


def is_reserved(table: Table) -> bool:
    until = table.game.reserved_until
    return until is not None and timezone.now() < until


def require_host(table: Table, player: Player | None) -> None:
    _require_lobby(table)
    if not table.is_host(player):
        raise Refused(_("Only the host can change the setup."))


def _require_lobby(table: Table) -> None:
    if table.is_playing:
        raise Refused(_("This game has already started."))
    if not table.game.is_live:
        raise Refused(_("This lobby has closed. Send /newgame to open another."))


def _keep_open(table: Table) -> None:
    now = timezone.now()
    idle = IDLE_SLOW_LOBBY if table.setup.is_slow else IDLE_FAST_LOBBY
    table.game.expires_at = max(now, table.game.reserved_until or now) + idle
    table.touch()
