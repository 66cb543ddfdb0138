"""Loaded games and records for chosen states, with no database."""

from datetime import UTC, datetime

from games.models import Game, Player, Seat, Status
from games.models.loaded_game import LoadedGame, encode_state
from games.records.describing import describe
from games.records.format import SeatRecord
from games.rules.board import Phase
from games.rules.engine import flow
from games.wording.names import COMPUTER_MARK

NAMES = ["Ann", "Bob", "Cy", "Dee", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jo"]


def stint(position, name, from_step=0):
    """A name with the mark makes it a computer's."""
    player = Player(is_computer=name.startswith(COMPUTER_MARK))
    return Seat(position=position, name=name, from_step=from_step, player=player)


def seats_for(state, names=NAMES):
    return [stint(seat, names[seat]) for seat in state.board.seats]


def loaded_from(state, names=NAMES, status=None):
    """A state that is not over is called off."""
    if state.board.phase is not Phase.OVER:
        state, status = flow.end(state, None), status or Status.CANCELLED
    game = Game(status=status or Status.FINISHED, state=encode_state(state), record_id="by-hand")
    return LoadedGame(game, seats_for(state, names))


def record_of(final):
    seats = tuple(SeatRecord(NAMES[seat], role=role) for seat, role in enumerate(final.deal.roles))
    when = datetime(2024, 3, 13, tzinfo=UTC)
    record = describe(final, id="chosen", started=when, finished=when, seats=seats)
    record.called_off = None if final.board.ending else "cancelled"
    return record
