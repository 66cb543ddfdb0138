"""Offering a seat to the group, and filling it."""

from django.utils import timezone
from django.utils.translation import gettext as _

from games import lobby
from games.leagues.prospects import require_computer_allowed
from games.models import NoticeKind, Player, Seat, Vacancy
from games.people import erase_if_free, live_games_of
from games.refused import Refused
from games.rules.moves import Vacate
from games.table import Table

MISSES_BEFORE_OFFER = 2


def give_up_seat(table: Table, seat: Seat, why: Vacancy, *, by: Player | None = None) -> None:
    if not table.is_playing:
        lobby.leave(table, seat)
        return
    was_on_offer, seat.vacancy = bool(seat.vacancy), why
    seat.save(update_fields=["vacancy"])
    if was_on_offer:
        return
    lobby.hand_over_hosting(table, seat)
    table.note(NoticeKind.SEAT_OFFERED, by=by, about=seat)
    table.announce()
    wait_if_nobody_is_left(table)


def give_up_all_seats(player: Player, **where: object) -> None:
    for table in Table.lock_all(live_games_of(player).filter(**where)):
        if seat := table.seat_of(player):
            give_up_seat(table, seat, Vacancy.LEFT)
            table.save()


def forget(player: Player) -> bool:
    """Returns whether they could be erased at once."""
    player.wants_forgetting = True
    player.save(update_fields=["wants_forgetting"])
    give_up_all_seats(player)
    return erase_if_free(player)


def kick(table: Table, seat: Seat, *, by: Player | None, playing: bool) -> None:
    """For the host or a group admin."""
    if playing and not seat.misses:
        raise Refused(
            _("You are playing, so you can remove only someone who has missed a deadline.")
        )
    if table.is_playing and seat.player.is_computer:
        raise Refused(_("A computer player stays until the game ends."))
    give_up_seat(table, seat, Vacancy.KICKED, by=by)


def mark_missing(table: Table, seat: Seat) -> None:
    if seat.player.is_computer:
        return
    seat.misses += 1
    seat.misses_running += 1
    seat.save(update_fields=["misses", "misses_running"])
    if seat.misses_running >= MISSES_BEFORE_OFFER and not seat.vacancy:
        give_up_seat(table, seat, Vacancy.ABSENT)


def mark_present(table: Table, seat: Seat) -> None:
    if not (seat.misses_running or seat.vacancy):
        return
    if seat.vacancy:
        table.note(NoticeKind.RETURNED, by=seat.player, about=seat)
        table.game.host_id = table.game.host_id or seat.player_id
    seat.misses_running, seat.vacancy, seat.volunteer = 0, "", None
    seat.save(update_fields=["misses_running", "vacancy", "volunteer"])


def wait_if_nobody_is_left(table: Table) -> None:
    if all(seat.vacancy for seat in table.people) and not table.board.deserted:
        table.set_state(table.state.with_board(deserted=True))
        table.stop_clock(timezone.now())
        table.announce()


def volunteer(table: Table, seat: Seat, player: Player) -> None:
    """Ask for a seat on offer. Its own holder simply gets it back."""
    _require_offer(table, seat)
    if seat.player == player:
        mark_present(table, seat)
        _wake_if_alone(table)
        return
    if any(stint.player == player and stint.position != seat.position for stint in table.stints):
        raise Refused(_("You have seen another seat's role in this game, so you cannot take this."))
    if seat.volunteer_id != player.pk:
        table.touch() if seat.volunteer_id else table.announce()
        seat.volunteer = player
        seat.save(update_fields=["volunteer"])


def accept(table: Table, seat: Seat, *, by: Player | None, volunteer_id: int | None) -> Seat:
    """Seat the volunteer or, with no id, a computer."""
    _require_offer(table, seat)
    accepting = table.seat_of(by)
    if accepting is None or accepting is seat:
        raise Refused(_("Another player at the table must accept a substitute."))
    if volunteer_id is None:
        if seat.vacancy != Vacancy.LEFT and not seat.misses_running:
            raise Refused(_("A computer can take this seat once its player misses a deadline."))
        require_computer_allowed(table)
        player = lobby.spare_computer(table)
    elif seat.volunteer and seat.volunteer_id == volunteer_id:
        player = seat.volunteer
    else:
        raise Refused(_("That offer is no longer open."))
    for other in table.seats:
        # Once they know this seat's role, they may take no other.
        if other is seat or other.volunteer_id == player.pk:
            other.volunteer = None
            other.until_step = table.step if other is seat else None
            other.save(update_fields=["volunteer", "until_step"])
    assert seat.position is not None
    table.record(Vacate(seat.position))
    taken = lobby.add_seat(table, player, seat.position)
    mark_present(table, accepting)
    table.note(NoticeKind.SUBSTITUTED, by=by, about=taken)
    # The newcomer gets a whole turn. Whether they are awaited may be secret, so it is not asked.
    if seat.position in table.board.might_be_awaited:
        table.set_state(table.state.with_board(deserted=False))
        table.stop_clock(timezone.now())
    table.announce()
    return taken


def _wake_if_alone(table: Table) -> None:
    if table.board.deserted and len(table.people) == 1:
        table.set_state(table.state.with_board(deserted=False))
        table.announce()


def _require_offer(table: Table, seat: Seat) -> None:
    if not table.is_playing or not seat.vacancy:
        raise Refused(_("That seat is no longer on offer."))
