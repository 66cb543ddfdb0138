"""From opening a lobby to the deal."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from random import Random, SystemRandom

from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.inference.level import Level
from games.models import Game, Group, Player, Seat, Status
from games.models.game import LIVE
from games.models.loaded_game import LoadedGame
from games.models.setup import Setup
from games.refused import Refused
from games.rules.deal import MAX_PLAYERS, MIN_PLAYERS, Deal, deal_cards
from games.services import hooks
from games.services.endings import conclude
from games.services.people.players import erase_if_free, new_record_key
from games.services.restoring import current_edition
from games.services.seating import permissions
from games.wording.names import seat_name
from games.wording.refusals import refusing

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
    starts_at: datetime | None = None,
) -> LoadedGame:
    """With no host, the first to join is. Until `reserved_until`, only `reserved_for` may sit."""
    Group.objects.select_for_update(no_key=True).get(pk=group.pk)
    _require_free_topic(group, topic, is_for_later=starts_at is not None)
    setup = setup or remembered_setup(group)
    game = Game(
        group=group,
        topic=topic,
        record_id=new_record_key(),
        edition=current_edition(),
        setup=(setup if reserved_for else permissions.within_limit(group, setup)).to_stored(),
        reserved_for=[player.pk for player in reserved_for],
        reserved_until=reserved_until,
        starts_at=starts_at,
        shares_topic=starts_at is not None,
    )
    loaded = LoadedGame.create(game)
    if host:
        join(loaded, host)
    keep_open(loaded)
    loaded.announce()
    loaded.save()
    for each in hooks.installed():
        each.lobby_opened(loaded)
    return loaded


def _require_free_topic(group: Group, topic: int, *, is_for_later: bool) -> None:
    """A topic holds one game, and beside it one that has a start time."""
    starts = group.games.filter(topic=topic, status__in=LIVE).values_list("starts_at", flat=True)
    if is_for_later and any(starts):
        raise Refused(already_planned())
    if len(starts) > 1 or (None in starts and not is_for_later):
        raise Refused(_("A game is already on here. /status shows it."))


def already_planned() -> str:
    return _("A game with a start time is already planned here.")


def remembered_setup(group: Group) -> Setup:
    setup = Setup.from_stored(group.last_setup)
    return replace(setup, is_deck_remembered=setup.roles is not None)


def open_lobbies(group: Group, topic: int) -> list[LoadedGame]:
    """The lobby in this chat or topic, locked, if there is one that is not for later."""
    return LoadedGame.lock_all(group.games.filter(topic=topic, status=Status.LOBBY, starts_at=None))


def join(loaded: LoadedGame, player: Player, *, is_ready: bool = True) -> Seat:
    _require_lobby(loaded)
    if loaded.seat_of(player):
        raise Refused(_("You are already in."))
    require_may_sit(loaded, player)
    if not has_room(loaded):
        raise Refused(_("The table is full: ten is the most that Avalon seats."))
    seat = add_seat(loaded, player, is_ready=is_ready)
    loaded.game.host_id = loaded.game.host_id or player.pk
    _note_new_roster(loaded)
    return seat


def has_room(loaded: LoadedGame) -> bool:
    return loaded.game.status == Status.LOBBY and len(loaded.seats) < MAX_PLAYERS


def require_may_sit(loaded: LoadedGame, player: Player) -> None:
    """If there is a seat, or once there is."""
    if not loaded.is_dealt:
        permissions.require_game_topic(loaded)
    require_welcome(loaded, player)
    is_kept = is_reserved(loaded) and not loaded.is_dealt
    if is_kept and player.pk not in loaded.game.reserved_for:
        raise Refused(_("The seats at this table are reserved for its league players."))


def require_welcome(loaded: LoadedGame, player: Player) -> None:
    if not player.is_computer:
        for each in hooks.installed():
            each.sitting_down(loaded, player)
        if loaded.game.kicks.filter(player=player, holds=True).exists():
            raise kicked_out()


def kicked_out() -> Refused:
    return Refused(_("A group admin removed you from this game. You are out until it ends."))


def add_seat(
    loaded: LoadedGame, player: Player, position: int | None = None, *, is_ready: bool = True
) -> Seat:
    taken = [seat.name for seat in loaded.stints if seat.player != player]
    seat = Seat.objects.create(
        game=loaded.game,
        player=player,
        position=position,
        from_step=loaded.step,
        name=seat_name(player, taken),
        is_ready=is_ready,
    )
    loaded.stints.append(seat)
    return seat


def leave(loaded: LoadedGame, seat: Seat) -> None:
    _require_lobby(loaded)
    was_full = not has_room(loaded)
    unseat(loaded, seat)
    refill_or_close(loaded, was_full=was_full)


def refill_or_close(loaded: LoadedGame, *, was_full: bool) -> None:
    for each in hooks.installed() if was_full else ():
        each.seat_freed(loaded)
    _note_new_roster(loaded)
    if not loaded.people and not is_reserved(loaded):
        conclude(loaded, Status.CLOSED)


def unseat(loaded: LoadedGame, seat: Seat) -> None:
    """Unlike leave(), it gives the seat to nobody, as is right just before the deal."""
    loaded.stints.remove(seat)
    seat.delete()
    hand_over_hosting(loaded, seat)
    if seat.player.wants_forgetting and not loaded.is_solo:
        erase_if_free(seat.player)


def hand_over_hosting(loaded: LoadedGame, leaving: Seat) -> None:
    if loaded.game.host_id == leaving.player_id:
        staying = (seat for seat in loaded.people if seat is not leaving and not seat.vacancy)
        loaded.game.host_id = next((seat.player_id for seat in staying), None)


def spare_computer(loaded: LoadedGame) -> Player:
    seated = {seat.player.name for seat in loaded.stints if seat.player.is_computer}
    name = next(name for name in _COMPUTER_NAMES if name not in seated)
    return Player.objects.get_or_create(
        source="",
        record_key=f"computer-{name.lower()}",
        defaults={"name": name, "is_computer": True},
    )[0]


def computers_in(loaded: LoadedGame) -> list[Seat]:
    """Those who were seated in the lobby, and not in someone's place later."""
    return [seat for seat in loaded.stints if seat.player.is_computer and not seat.from_step]


def set_computers(loaded: LoadedGame, *, by: Player | None, count: int) -> None:
    require_host(loaded, by)
    computers = computers_in(loaded)
    for seat in computers[count:]:
        leave(loaded, seat)
    for _missing in range(count - len(computers)):
        join(loaded, spare_computer(loaded))


def change_setup(loaded: LoadedGame, *, by: Player | None, setup: Setup) -> None:
    require_host(loaded, by)
    loaded.game.setup = setup.to_stored()
    if not loaded.game.reserved_for:
        Group.objects.filter(pk=loaded.game.group_id or 0).update(last_setup=loaded.game.setup)
    keep_open(loaded)


def deal_by_chance(loaded: LoadedGame, deck: tuple[str, ...]) -> Deal:
    return deal_cards(deck, loaded.setup.options, chance)


def deal(
    loaded: LoadedGame, dealer: Callable[[LoadedGame, tuple[str, ...]], Deal] = deal_by_chance
) -> None:
    """The caller has checked who is starting it."""
    _require_lobby(loaded)
    permissions.require_game_topic(loaded)
    seats, setup, game = loaded.seats, loaded.setup, loaded.game
    if is_reserved(loaded) and len(seats) < len(game.reserved_for):
        raise Refused(_("This league table waits until everyone with a reserved seat has joined."))
    with refusing():
        deck = setup.deck_for(len(seats))
    for each in hooks.installed():
        each.dealing(loaded)
    for position, seat in enumerate(chance.sample(seats, len(seats))):
        seat.position = position
    Seat.objects.bulk_update(seats, ["position"])
    loaded.begin(dealer(loaded, deck), setup.options)
    game.status, game.started_at = Status.PLAYING, timezone.now()
    game.starts_at = game.ready_until = None
    if not (game.reserved_for or setup.is_lesson):
        Group.objects.filter(pk=game.group_id or 0).update(last_setup=game.setup)
    if not computers_in(loaded):
        # This table was never shown the level, so a substitute must not play Easy unnoticed.
        game.setup = replace(setup, level=Level.STRONG).to_stored()
    loaded.stop_clock(game.started_at)
    loaded.announce()


def is_reserved(loaded: LoadedGame) -> bool:
    until = loaded.game.reserved_until
    return until is not None and timezone.now() < until


def is_for_later(loaded: LoadedGame) -> bool:
    return loaded.game.starts_at is not None


def has_every_answer(loaded: LoadedGame) -> bool:
    """A ready check is on, and need wait for nobody."""
    seats, is_checking = loaded.seats, loaded.game.ready_until is not None
    return is_checking and len(seats) >= MIN_PLAYERS and all(seat.is_ready for seat in seats)


def require_host(loaded: LoadedGame, player: Player | None) -> None:
    _require_lobby(loaded)
    if not loaded.is_host(player):
        raise Refused(_("Only the host can change the setup."))


def _require_lobby(loaded: LoadedGame) -> None:
    if loaded.is_playing:
        raise Refused(_("This game has already started."))
    if not loaded.game.is_live:
        raise Refused(_("This lobby has closed. Send /newgame to open another."))


def _note_new_roster(loaded: LoadedGame) -> None:
    keep_open(loaded)
    if has_every_answer(loaded):
        # The sweep deals, so that no caller finds a game where it left a lobby.
        loaded.game.ready_until = timezone.now()


def keep_open(loaded: LoadedGame) -> None:
    game, now = loaded.game, timezone.now()
    idle = IDLE_SLOW_LOBBY if loaded.setup.is_slow else IDLE_FAST_LOBBY
    game.expires_at = max(now, game.reserved_until or now, game.starts_at or now) + idle
    loaded.touch()
