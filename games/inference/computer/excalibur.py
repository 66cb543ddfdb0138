"""Handing Excalibur to a member, and using it."""

import numpy as np
from msgspec.structs import replace

from games.inference.computer.mind import Mind
from games.inference.suspicion.seating import evil_teams, mask_of
from games.rules.moves import Flip, Propose


def hand_over(mind: Mind, proposal: Propose) -> Propose:
    """It goes to whoever looks most Good, unless a fellow could win the game with it."""
    if not mind.board.options.excalibur:
        return proposal
    sign = 1 if mind.is_evil and mind.evil_needs_one else -1
    evil = (mind.belief if sign > 0 else mind.outlook).evil
    others = [seat for seat in proposal.team if seat != mind.seat]
    holder = others[mind.best(np.array([sign * evil[seat] for seat in others]))]
    return replace(proposal, excalibur=holder)


def flip(mind: Mind) -> Flip:
    """Flips the card, if any, that most helps this side, supposing that Evil played Fail."""
    board = mind.board
    assert board.proposal is not None
    others = mask_of(board.candidates)
    failing = evil_teams(board.size) & others
    targets = [None, *board.candidates]
    flips = np.array([0, *(1 << seat for seat in board.candidates)])
    fails = np.bitwise_count(flips[:, None] ^ failing) + mind.me.own_fails[-1]
    belief = mind.belief if mind.is_evil else mind.outlook
    sunk = (fails >= board.fails_needed(board.proposal.quest)) @ belief.chances.sum(1)
    merits = sunk if mind.is_evil else -sunk
    # A flip is public, so it has to be clearly worth it.
    merits[0] += 0.15
    return Flip(mind.seat, targets[mind.best(merits)])
