"""Picking out players: with the Lady of the Lake, and as the assassin."""

from itertools import combinations

import numpy as np

from games.inference.computer.mind import Mind
from games.rules.board import Voted
from games.rules.deal import hunted_roles
from games.rules.moves import Assassinate, Inspect


def inspect(mind: Mind) -> Inspect:
    """The player whose side is most in doubt, leaning to Good, since they get the Lady next."""
    seats, evil = mind.board.candidates, mind.outlook.evil
    return Inspect(mind.seat, seats[mind.best(np.array([-abs(evil[s] - 0.4) for s in seats]))])


def assassinate(mind: Mind) -> Assassinate:
    others = [seat for seat in mind.board.seats if seat != mind.seat]
    if mind.belief.with_merlin:
        chances = np.array(mind.belief.merlin)[others]
        return Assassinate(mind.seat, (others[mind.best(chances, whim=1e-6)],))
    # The model has seen no Lovers: name the Good players who most often stood together.
    choices = list(combinations(others, min(hunted_roles(mind.board.deck).values())))
    good = 1 - np.array(mind.belief.evil)
    merits = np.array([good[list(seats)].prod() * _closeness(mind, seats) for seats in choices])
    return Assassinate(mind.seat, choices[mind.best(merits, whim=1e-6)])


def _closeness(mind: Mind, seats: tuple[int, ...]) -> int:
    named, closeness = set(seats), 1
    for event in mind.board.history:
        if isinstance(event, Voted):
            closeness += named <= set(event.approved_by) or named <= set(event.rejected_by)
            closeness += 2 * (event.proposal.leader in named and named <= set(event.proposal.team))
    return closeness
