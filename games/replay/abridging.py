"""Keeping a replay short. The rules bound every part of a game but the leads that were passed."""

from itertools import groupby, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from games.rules.board import Event, LeadPassed, Voted
from games.rules.state import State

MOST_PASSES_SHOWN = 100


class Abridged(NamedTuple):
    # To be retraced: only its deal and history are shortened.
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
    leaders = [
        event.leader if isinstance(event, LeadPassed) else event.proposal.leader
        for event in history
        if isinstance(event, LeadPassed | Voted)
    ]
    # The lead jumps over those who are left out, as it does with random leaders.
    draws = tuple((to - at) % board.size for at, to in pairwise([*leaders, board.leader]))
    short = replace(final, deal=replace(final.deal, leader_draws=draws))
    return Abridged(short.with_board(history=tuple(history)), tuple(left_out))
