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
from games.services.seating import lobby
from games.wording.refusals import refusing

TIME_TO_ANSWER = timedelta(minutes=10)


def ask(loaded: LoadedGame) -> None:
    """The start time has come."""
    loaded.game.starts_at = None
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
    if _unready(loaded) and not _enough_are_ready(loaded):
        raise Refused(_("A game needs five players who are ready."))
    _deal_to_the_ready(loaded)


def confirm(loaded: LoadedGame, seat: Seat) -> None:
    _mark([seat], is_ready=True)
    loaded.touch()
    if lobby.has_every_answer(loaded):
        close(loaded)


def close(loaded: LoadedGame) -> None:
    """Everyone has answered, or the time for it is up."""
    game, is_early = loaded.game, lobby.is_for_later(loaded)
    game.ready_until = None
    loaded.touch()
    if _enough_are_ready(loaded) and not (is_early and _unready(loaded)):
        if not loaded.setup.fits(len(loaded.seats) - len(_unready(loaded))):
            # It was chosen for a larger table, and now gives way as a remembered one does.
            game.setup = replace(loaded.setup, is_deck_remembered=True).to_stored()
        # If something else is in the way, it stays a lobby, and Start says what.
        with suppress(Refused):
            if not game.awaits_admin:
                _deal_to_the_ready(loaded)
    elif is_early:
        _mark(loaded.people, is_ready=True)
    else:
        game.missed_start = True
        loaded.announce()
        for absent in _unready(loaded):
            lobby.leave(loaded, absent)


def _deal_to_the_ready(loaded: LoadedGame) -> None:
    for absent in _unready(loaded):
        lobby.unseat(loaded, absent)
    lobby.deal(loaded)


def _begin(loaded: LoadedGame) -> None:
    if not loaded.game.ready_until:
        _mark(loaded.people, is_ready=False)
    loaded.game.ready_until = timezone.now() + TIME_TO_ANSWER
    lobby.keep_open(loaded)


def _unready(loaded: LoadedGame) -> list[Seat]:
    return [seat for seat in loaded.seats if not seat.is_ready]


def _enough_are_ready(loaded: LoadedGame) -> bool:
    ready = len(loaded.seats) - len(_unready(loaded))
    return ready >= MIN_PLAYERS and any(seat.is_ready for seat in loaded.people)


def _mark(seats: list[Seat], *, is_ready: bool) -> None:
    changed = [seat for seat in seats if seat.is_ready != is_ready]
    for seat in changed:
        seat.is_ready = is_ready
    Seat.objects.bulk_update(changed, ["is_ready"])
