"""Keeping a replay short. The rules bound every part of a game but the leads that were passed."""

from itertools import groupby
from typing import NamedTuple

from games.rules.board import Event, LeadPassed
from games.rules.state import State

MOST_PASSES_SHOWN = 100


class Abridged(NamedTuple):
    final: State
    # For each passed lead that is shown, how many right after it are not.
    left_out: tuple[int, ...] = ()


def abridged(final: State) -> Abridged:
    """The whole game or, if it has very many passed leads, only the first of each run of them."""
    board = final.board
    if sum(isinstance(event, LeadPassed) for event in board.history) <= MOST_PASSES_SHOWN:
        return Abridged(final)
    history, left_out = list[Event](), []
    for kind, run in groupby(board.history, type):
        events = list(run)
        if kind is LeadPassed:
            left_out.append(len(events) - 1)
            del events[1:]
        history += events
    short = final.with_board(history=tuple(history), step=board.step - sum(left_out))
    return Abridged(short, tuple(left_out))
