"""Picking out players: with the Lady of the Lake, and as the assassin."""

from itertools import combinations

import numpy as np

from games.inference.computer.mind import Mind
from games.rules.deal import hunted_roles
from games.rules.moves import Assassinate, Inspect
from games.rules.timeline import TeamTurn, team_turns, timeline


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
    hunted = hunted_roles(mind.board.deck, mind.board.rulebook)
    choices = list(combinations(others, min(hunted.values())))
    turns = team_turns(timeline(mind.view))
    good = 1 - np.array(mind.belief.evil)
    merits = np.array([good[list(seats)].prod() * _closeness(turns, seats) for seats in choices])
    return Assassinate(mind.seat, choices[mind.best(merits, whim=1e-6)])


def _closeness(turns: list[TeamTurn], seats: tuple[int, ...]) -> int:
    named, closeness = set(seats), 1
    for turn in turns:
        vote, proposal = turn.vote, turn.proposal
        closeness += named <= set(vote.approved_by) or named <= set(vote.rejected_by)
        closeness += 2 * (proposal.leader in named and named <= set(proposal.team))
    return closeness
