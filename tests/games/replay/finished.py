"""Tables for states played by hand, with no database."""

from games.models import Game, Seat, Status
from games.rules import flow
from games.rules.board import Phase
from games.table import Table, encode_state

NAMES = ["Ann", "Bob", "Cy", "Dee", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jo"]


def seats_for(state, names=NAMES):
    return [Seat(position=seat, name=names[seat], from_step=0) for seat in state.board.seats]


def table_of(state, names=NAMES, status=None):
    """A state that is not over is called off."""
    if state.board.phase is not Phase.OVER:
        state, status = flow.end(state, None), status or Status.CANCELLED
    game = Game(status=status or Status.FINISHED, state=encode_state(state), record_id="by-hand")
    return Table(game, seats_for(state, names))
