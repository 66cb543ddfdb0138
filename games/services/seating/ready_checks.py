"""Asking a lobby who is ready, and starting with those who are.

A check runs until `Game.ready_until`. One that begins before the start time takes everyone's word,
and leaves that time standing if it fails.
"""

from contextlib import suppress
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.models import Seat
from games.models.loaded_game import LoadedGame
from games.refused import Refused
from games.rules.deal import MIN_PLAYERS
from games.services import hooks
from games.services.people.nights import morning_of
from games.services.seating import lobby
from games.wording.refusals import refusing

TIME_TO_ANSWER = timedelta(minutes=10)
# People chose their hour, but not one that is this much later.
LONG_OVERDUE = timedelta(hours=1)


def ask(loaded: LoadedGame) -> None:
    """The start time has come. If the bot was down for it, the question wakes nobody."""
    game = loaded.game
    mornings = [at for seat in loaded.people if (at := morning_of(seat.player, game.group))]
    if mornings and game.starts_at and timezone.now() - game.starts_at > LONG_OVERDUE:
        game.starts_at = max(mornings)
        lobby.keep_open(loaded)
        return
    game.starts_at = None
    _begin(loaded)
    loaded.announce()


def start(loaded: LoadedGame, seat: Seat | None) -> None:
    """Someone who may has pressed Start. That is their own word, if they have a seat."""
    is_early = lobby.is_for_later(loaded)
    if is_early:
        with refusing():
            loaded.setup.deck_for(len(loaded.seats))
        _begin(loaded)
    if seat:
        confirm(loaded, seat)
    if loaded.game.ready_until or is_early:
        return
    if _unready(loaded):
        _seat_only_the_ready(loaded)
        if not _are_enough(loaded):
            raise Refused(_("A game needs five players who are ready."))
    lobby.deal(loaded)


def confirm(loaded: LoadedGame, seat: Seat) -> None:
    if not seat.is_ready:
        lobby.require_welcome(loaded, seat.player)
    _mark([seat], is_ready=True)
    loaded.touch()
    if lobby.has_every_answer(loaded):
        close(loaded)


def close(loaded: LoadedGame) -> None:
    """Everyone has answered, or the time for it is up."""
    game, was_full = loaded.game, not lobby.has_room(loaded)
    game.ready_until = None
    loaded.touch()
    if lobby.is_for_later(loaded) and (_unready(loaded) or not _are_enough(loaded)):
        _mark(loaded.people, is_ready=True)
        return
    _seat_only_the_ready(loaded)
    if not _are_enough(loaded):
        game.missed_start = True
        loaded.announce()
    elif not game.awaits_admin:
        if not loaded.setup.fits(len(loaded.seats)):
            # It was chosen for a larger table, and now gives way as a remembered one does.
            game.setup = replace(loaded.setup, is_deck_remembered=True).to_stored()
        # If something else is in the way, it stays a lobby, and Start says what.
        with suppress(Refused):
            lobby.deal(loaded)
    if not loaded.is_dealt:
        lobby.refill_or_close(loaded, was_full=was_full)


def _seat_only_the_ready(loaded: LoadedGame) -> None:
    for absent in _unready(loaded):
        lobby.unseat(loaded, absent)
    for each in hooks.installed():
        each.last_call(loaded)


def _begin(loaded: LoadedGame) -> None:
    if not loaded.game.ready_until:
        _mark(loaded.people, is_ready=False)
    loaded.game.ready_until = timezone.now() + TIME_TO_ANSWER
    lobby.keep_open(loaded)


def _unready(loaded: LoadedGame) -> list[Seat]:
    return [seat for seat in loaded.seats if not seat.is_ready]


def _are_enough(loaded: LoadedGame) -> bool:
    return len(loaded.seats) >= MIN_PLAYERS and bool(loaded.people)


def _mark(seats: list[Seat], *, is_ready: bool) -> None:
    changed = [seat for seat in seats if seat.is_ready != is_ready]
    for seat in changed:
        seat.is_ready, seat.kept_until = is_ready, None
    Seat.objects.bulk_update(changed, ["is_ready", "kept_until"])
