"""Opening a lobby, sitting down, leaving, and taking another's seat."""

from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.models import Group, Player, Seat, Vacancy
from games.models.loaded_game import LoadedGame
from games.refused import Refused
from games.rules.deal import MIN_PLAYERS
from games.services import moderation
from games.services.actions.checks import Asker, Seen, may_be_opponent, require_live, require_seat
from games.services.people.nights import zone_named
from games.services.seating import lobby, permissions, ready_checks, removals, substitutes
from games.wording.start_times.moments import start_moment
from games.wording.start_times.reading import TypedStart


def new_game(
    group: Group,
    topic: int,
    asker: Asker,
    *,
    turn_seconds: int | None = None,
    start: TypedStart | None = None,
    after: LoadedGame | None = None,
) -> LoadedGame:
    """With the group's last setup, and the computers and level of the game that it comes `after`.

    Otherwise, in a private chat, computers take the other seats.
    """
    permissions.require_may_open(group, topic, asker)
    host, setup = asker.player_if_known, lobby.remembered_setup(group)
    if turn_seconds is not None:
        permissions.require_turn(group, turn_seconds)
        setup = replace(setup, turn_seconds=turn_seconds)
    if start:
        permissions.require_may_schedule(group, asker)
    starts_at = _start_time(group, host, start) if start else None
    computers = MIN_PLAYERS - 1 if group.is_private else 0
    if after and after.is_dealt and after.game.group == group:
        computers = len(lobby.computers_in(after))
        setup = replace(setup, level=after.setup.level) if computers else setup
    loaded = lobby.open_lobby(group=group, topic=topic, host=host, setup=setup, starts_at=starts_at)
    if computers:
        lobby.set_computers(loaded, by=host, count=computers)
        loaded.save()
    return loaded


def _start_time(group: Group, host: Player | None, start: TypedStart) -> datetime:
    """In the group's zone, or else in the host's own."""
    if group.is_private:
        raise Refused(_("A start time is for a group. Here the game starts when you like."))
    zone = group.time_zone or (host.time_zone if host else "")
    if not zone:
        text = _(
            "For a start time I need a time zone, as in /settings zone Tokyo. "
            "An admin can send that here, or you can send it to me in private."
        )
        raise Refused(text)
    return start_moment(start, zone_named(zone), timezone.now())


def join(loaded: LoadedGame, player: Player, seen: Seen) -> None:
    """From someone who sits there and whose word is awaited, it is that word."""
    require_live(loaded, seen)
    seat = loaded.seat_of(player)
    if seat and not seat.is_ready:
        ready_checks.confirm(loaded, seat)
    else:
        lobby.join(loaded, player)


def start(loaded: LoadedGame, asker: Asker, seen: Seen) -> None:
    require_live(loaded, seen)
    seat = loaded.seat_of(asker.player_if_known)
    if seat and loaded.game.ready_until:
        ready_checks.confirm(loaded, seat)
        return
    if not loaded.is_playing:
        permissions.require_may_start(loaded, asker)
        loaded.game.awaits_admin = False
    ready_checks.start(loaded, seat)


def ask_for_offered_seat(loaded: LoadedGame, player: Player) -> bool:
    """Their own, or else the first on offer. Returns whether there was one."""
    on_offer = (seat for seat in loaded.seats if seat.vacancy)
    seat = loaded.seat_of(player) or next(on_offer, None)
    if seat and seat.vacancy:
        substitutes.volunteer(loaded, seat, player)
        return True
    return False


def leave(loaded: LoadedGame, player: Player) -> None:
    """Give up their seat, or their offer to take one."""
    if not loaded.seat_of(player) and substitutes.withdraw_volunteer(loaded, player.telegram_id):
        return
    seat = require_seat(loaded, player)
    if loaded.is_solo:
        # Nobody could take the seat.
        moderation.cancel(loaded, by=seat.player)
    else:
        substitutes.give_up_seat(loaded, seat, Vacancy.LEFT)


def leave_lobby(loaded: LoadedGame, player: Player | None, seen: Seen) -> None:
    """Unlike leave(), it is refused if the game has started meanwhile."""
    require_live(loaded, seen)
    lobby.leave(loaded, require_seat(loaded, player))


def come_back(loaded: LoadedGame, player: Player | None, seen: Seen) -> None:
    require_live(loaded, seen)
    seat = require_seat(loaded, player)
    if not seat.vacancy:
        raise Refused(_("Your seat is not on offer."))
    substitutes.volunteer(loaded, seat, seat.player)


def volunteer(loaded: LoadedGame, player: Player, seen: Seen, seat_id: int) -> bool:
    """Returns whether the seat was their own, which they get back at once."""
    require_live(loaded, seen)
    seat = _offered_seat(loaded, seat_id)
    substitutes.volunteer(loaded, seat, player)
    return seat.player == player


def withdraw_offer(loaded: LoadedGame, player: Player, seen: Seen) -> None:
    """Of every seat that they have volunteered for."""
    require_live(loaded, seen)
    if substitutes.withdraw_volunteer(loaded, player.telegram_id):
        return
    if (seat := loaded.seat_of(player)) and seat.from_step:
        raise Refused(_("Your offer was accepted. /leave gives the seat up."))
    raise Refused(_("You are not offering to sit in."))


def accept(
    loaded: LoadedGame, player: Player, seen: Seen, seat_id: int, *, volunteer_id: int | None
) -> Seat | None:
    """Seat the volunteer or, with no id, a computer. None if a second player must agree."""
    require_live(loaded, seen)
    seat = _offered_seat(loaded, seat_id)
    return substitutes.accept(loaded, seat, by=player, volunteer_id=volunteer_id)


def require_may_kick(loaded: LoadedGame, asker: Asker) -> None:
    if not loaded.is_host(asker.player_if_known) and not asker.is_admin:
        raise Refused(_("Only the host or a group admin can remove a player."))


def kick(loaded: LoadedGame, asker: Asker, seat: Seat, reason: str = "") -> None:
    require_may_kick(loaded, asker)
    by = asker.player_if_known
    impartial = seat.player != by and not may_be_opponent(loaded, asker) and asker.is_admin
    removals.kick(loaded, seat, by=by, impartial=impartial, reason=reason)


def _offered_seat(loaded: LoadedGame, seat_id: int) -> Seat:
    for seat in loaded.seats:
        if seat.pk == seat_id:
            return seat
    raise Refused(_("That seat is no longer on offer."))
