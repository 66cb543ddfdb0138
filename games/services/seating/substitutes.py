"""Offering a seat to the group, and filling it."""

from math import ceil

from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import NoticeKind, Player, Seat, Vacancy
from games.models.loaded_game import LoadedGame
from games.refused import Refused
from games.rules.board import Phase
from games.rules.moves import Ruling, Vacate
from games.services import cancelling, clock, hooks
from games.services.people.notebooks import erase_notes
from games.services.people.players import erase_if_free, live_games_of
from games.services.seating import lobby
from games.wording.durations import MINUTE, duration_text

MISSES_BEFORE_OFFER = 2
_OFFER = ("vacancy", "kept_until", "removal_asked_by", "removal_is_impartial")


def give_up_seat(
    loaded: LoadedGame,
    seat: Seat,
    why: Vacancy,
    *,
    by: Player | None = None,
    impartial: bool = False,
) -> None:
    if not loaded.is_playing:
        lobby.leave(loaded, seat)
        return
    was_on_offer, is_news = bool(seat.vacancy), seat.vacancy != why
    seat.vacancy, seat.removal_asked_by = why, by
    seat.removal_is_impartial = impartial
    if seat.is_left_for_good:
        seat.kept_until, seat.wants_cancel = None, False
    elif not was_on_offer:
        seat.kept_until = clock.fair_time_to_return(loaded, seat, timezone.now())
    seat.save(update_fields=[*_OFFER, "wants_cancel"])
    if seat.is_given_up:
        assert seat.position is not None
        loaded.void_moves_ahead(seat.position)
    loaded.touch()
    if is_news:
        loaded.note(NoticeKind.SEAT_OFFERED, by=by, about=seat)
    if not was_on_offer:
        lobby.hand_over_hosting(loaded, seat)
        loaded.announce()
        wait_if_nobody_is_left(loaded)
        for each in hooks.installed():
            each.seat_offered(loaded, seat)
    if seat.is_left_for_good:
        cancelling.cancel_if_agreed(loaded, by=by or seat.player)


def forget(player: Player) -> bool:
    """Returns whether they could be erased at once."""
    player.wants_forgetting = True
    player.save(update_fields=["wants_forgetting"])
    erase_notes(player)
    for loaded in LoadedGame.lock_all(live_games_of(player)):
        if seat := loaded.seat_of(player):
            give_up_seat(loaded, seat, Vacancy.LEFT)
            loaded.save()
    # The end of their last game may have erased them already.
    player.refresh_from_db()
    return not player.wants_forgetting or erase_if_free(player)


def mark_missing(loaded: LoadedGame, seat: Seat, *, again: bool = False) -> None:
    """A step that is missed `again` brings the offer of the seat nearer, but costs no more."""
    if seat.player.is_computer:
        return
    seat.misses += not again
    seat.misses_running += 1
    seat.save(update_fields=["misses", "misses_running"])
    if seat.misses_running >= MISSES_BEFORE_OFFER and not seat.vacancy:
        give_up_seat(loaded, seat, Vacancy.ABSENT)


def mark_present(loaded: LoadedGame, seat: Seat) -> None:
    if not (seat.misses_running or seat.vacancy):
        return
    if seat.vacancy:
        loaded.note(NoticeKind.RETURNED, by=seat.player, about=seat)
        loaded.game.host_id = loaded.game.host_id or seat.player_id
    needed = cancelling.votes_needed(loaded)
    seat.misses_running, seat.vacancy, seat.volunteer = 0, "", None
    seat.kept_until, seat.removal_asked_by, seat.removal_is_impartial = None, None, False
    seat.save(update_fields=[*_OFFER, "misses_running", "volunteer"])
    if cancelling.votes_needed(loaded) > needed:
        # They were cast against a walk-out, which coming back to join them would make free.
        cancelling.let_votes_lapse(loaded)


def wait_if_nobody_is_left(loaded: LoadedGame) -> None:
    # The timeout that puts the last seat on offer may also have ended the game.
    goes_on = loaded.board.phase is not Phase.OVER and not loaded.board.deserted
    if goes_on and all(seat.vacancy for seat in loaded.people):
        loaded.rule(Ruling.DESERTED)
        loaded.stop_clock(timezone.now())
        loaded.announce()


def volunteer(loaded: LoadedGame, seat: Seat, player: Player) -> None:
    """Ask for a seat on offer. Its own holder simply gets it back."""
    _require_offer(loaded, seat)
    lobby.require_welcome(loaded, player)
    if seat.player == player:
        mark_present(loaded, seat)
        _wake_if_alone(loaded)
        return
    if any(stint.player == player and stint.position != seat.position for stint in loaded.stints):
        raise Refused(_("You have seen another seat's role in this game, so you cannot take this."))
    if seat.volunteer_id != player.pk:
        loaded.touch() if seat.volunteer_id else loaded.announce()
        seat.volunteer = player
        seat.save(update_fields=["volunteer"])


def withdraw_volunteer(loaded: LoadedGame, telegram_id: int | None) -> bool:
    """Returns whether they had asked for any seat."""
    asked_for = [s for s in loaded.seats if s.volunteer and s.volunteer.telegram_id == telegram_id]
    for seat in asked_for:
        seat.volunteer = None
        seat.save(update_fields=["volunteer"])
        loaded.touch()
    return bool(asked_for)


def accept(
    loaded: LoadedGame, seat: Seat, *, by: Player | None, volunteer_id: int | None
) -> Seat | None:
    """Seat the volunteer or, with no id, a computer. None if a second player must agree."""
    _require_offer(loaded, seat)
    accepting = loaded.seat_of(by)
    if accepting is None or accepting is seat:
        raise Refused(_("Another player at the table must accept a substitute."))
    if accepting.is_barred:
        raise lobby.kicked_out()
    if volunteer_id is None:
        for each in hooks.installed():
            each.seating_computer(loaded)
        _require_time_to_return(seat)
        player = lobby.spare_computer(loaded)
    elif seat.volunteer and seat.volunteer_id == volunteer_id:
        player = seat.volunteer
        lobby.require_welcome(loaded, player)
    else:
        raise Refused(_("That offer is no longer open."))
    if _needs_a_second(loaded, seat, accepting):
        seat.removal_asked_by = by
        seat.save(update_fields=["removal_asked_by"])
        return None
    for other in loaded.seats:
        # Once they know this seat's role, they may take no other.
        if other is seat or other.volunteer_id == player.pk:
            other.volunteer = None
            other.until_step = loaded.step if other is seat else None
            other.save(update_fields=["volunteer", "until_step"])
    assert seat.position is not None
    loaded.record(Vacate(seat.position))
    taken = lobby.add_seat(loaded, player, seat.position)
    mark_present(loaded, accepting)
    loaded.note(NoticeKind.SUBSTITUTED, by=by, about=taken)
    # The newcomer gets a whole turn. Whether they are awaited may be secret, so it is not asked.
    if seat.position in loaded.board.might_be_awaited:
        loaded.rule(Ruling.RESUMED)
        clock.start_over(loaded, timezone.now())
    loaded.announce()
    return taken


def _require_time_to_return(seat: Seat) -> None:
    if not seat.is_left_for_good and not seat.misses_running:
        raise Refused(_("A computer can take this seat once its player misses a deadline."))
    if seat.kept_until and (left := (seat.kept_until - timezone.now()).total_seconds()) > 0:
        text = _("Its player may still come back. A computer can take this seat in %(length)s.")
        raise Refused(text % {"length": duration_text(ceil(left / MINUTE) * MINUTE)})


def _needs_a_second(loaded: LoadedGame, seat: Seat, accepting: Seat) -> bool:
    """Whoever kicked cannot also accept. After an anonymous kick, that could be anyone."""
    if seat.vacancy != Vacancy.KICKED or seat.removal_is_impartial:
        return False
    is_alone = all(other.vacancy for other in loaded.people if other is not accepting)
    if is_alone and seat.misses_running >= MISSES_BEFORE_OFFER:
        # The seat would be on offer by now without the kick.
        return False
    return seat.removal_asked_by_id in (None, accepting.player_id)


def _wake_if_alone(loaded: LoadedGame) -> None:
    if loaded.board.deserted and len(loaded.people) == 1:
        loaded.rule(Ruling.RESUMED)
        loaded.announce()


def _require_offer(loaded: LoadedGame, seat: Seat) -> None:
    if not loaded.is_playing or not seat.vacancy:
        raise Refused(_("That seat is no longer on offer."))
