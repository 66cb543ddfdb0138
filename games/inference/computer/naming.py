"""Picking out players: to check, to confide in, and as the assassin."""

from itertools import combinations
from math import prod

import numpy as np

from games.inference.computer.mind import Mind
from games.inference.level import Level
from games.inference.suspicion.seating import evil_teams, mask_of
from games.rules.moves import Assassinate, Inspect
from games.rules.timeline import TeamTurn, team_turns, timeline

# How much a Lover's odds rise of picking the other, and of approving a team that has the other.
# Reasoned, since the real games have no Lovers.
PICKS_PARTNER, BACKS_PARTNER = 3.0, 2.0
# How much more suspect a fellow may look than another, and still have Evil's favour.
FAVOUR = 0.15

Chances = dict[tuple[int, ...], float]


def inspect(mind: Mind) -> Inspect:
    pick = confidant if mind.board.options.lady_shows_holder else one_in_doubt
    return Inspect(mind.seat, pick(mind, mind.board.candidates))


def confidant(mind: Mind, seats: tuple[int, ...]) -> int:
    """Someone who looks Good. Among those who look about as Good, Evil picks a fellow."""
    merits = FAVOUR * mind.is_evil * np.array(mind.belief.evil) - mind.guise.evil
    return seats[mind.best(merits[list(seats)])]


def one_in_doubt(mind: Mind, seats: tuple[int, ...]) -> int:
    """Mostly a player whose side is in doubt, leaning to Good, who can be trusted afterwards."""
    if mind.level is Level.EASY:
        return mind.rng.choice(seats)
    # Whoever knows the answers asks what a servant would ask.
    evil = np.array((mind.cover if mind.knows_sides else mind.belief).evil)[list(seats)]
    doubt = evil * (1 - evil) ** 1.5
    return mind.rng.choices(seats, (doubt**4 + 1e-12).tolist())[0]


def assassinate(mind: Mind) -> Assassinate:
    """Merlin or the Lovers, whichever is the better guess. Easy goes by a hunch."""
    chances = guesses(mind)
    choices, merits = list(chances), list(chances.values())
    if mind.level is Level.EASY:
        return Assassinate(mind.seat, mind.rng.choices(choices, merits)[0])
    return Assassinate(mind.seat, choices[mind.best(np.array(merits))])


def guesses(mind: Mind) -> Chances:
    """The chance that each seat is Merlin, and that each pair are the Lovers."""
    return _merlins(mind) | _lovers(mind)


def _merlins(mind: Mind) -> Chances:
    return {(seat,): chance for seat, chance in enumerate(mind.belief.merlin) if chance}


def _lovers(mind: Mind) -> Chances:
    board, belief = mind.board, mind.belief
    if "lover" not in board.deck:
        return {}
    turns, weights = team_turns(timeline(mind.view)), Chances()
    # A Lancelot whom Evil saw at the start may be Good by now, but is no Lover.
    seats = (seat for seat in board.seats if seat not in (mind.seat, *mind.me.sees))
    for one, other in combinations(seats, 2):
        both_good = belief.chances[evil_teams(board.size) & mask_of((one, other)) == 0]
        free = np.delete(both_good, [one, other], axis=1) if belief.with_merlin else both_good
        weights[one, other] = float(free.sum()) * prod(
            _fondness(turn, one, other, board.size) * _fondness(turn, other, one, board.size)
            for turn in turns
        )
    total = sum(weights.values())
    return {pair: weight / total for pair, weight in weights.items() if weight}


def _fondness(turn: TeamTurn, seat: int, partner: int, size: int) -> float:
    """How much likelier the seat's conduct in this turn is if it knows its partner to be Good."""
    vote, team = turn.vote, turn.proposal.team
    if seat == turn.proposal.leader:
        usual = len(set(team) - {seat}) / (size - 1)
        return _likelier(usual, PICKS_PARTNER, happened=partner in team)
    if turn.is_last_attempt or seat not in vote.approved_by + vote.rejected_by:
        return 1
    usual = (vote.yes - (seat in vote.approved_by) + 1) / (size + 1)
    odds = BACKS_PARTNER if partner in team else 1 / BACKS_PARTNER
    return _likelier(usual, odds, happened=seat in vote.approved_by)


def _likelier(usual: float, odds: float, *, happened: bool) -> float:
    return (odds if happened else 1) / (usual * odds + 1 - usual)
