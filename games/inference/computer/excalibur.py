"""Handing Excalibur to a member, and using it."""

from math import comb

import numpy as np
from msgspec.structs import replace

from games.inference.computer.mind import Mind
from games.inference.suspicion.hearsay import PLAYS_FAIL
from games.inference.suspicion.seating import Array, evil_teams, mask_of
from games.rules.moves import Flip, Propose

# A flip is public, so it has to raise the chance of the wanted result by this much.
WORTH_A_FLIP = 0.15
# Choices this close are left to chance.
WHIM = 0.1
# How often an Evil member's card is Fail when the quest can end the game.
FAILS_AT_THE_BRINK = 0.95


def hand_over(mind: Mind, proposal: Propose) -> Propose:
    """It goes to someone who looks Good. Evil does the same, since the vote is yet to come."""
    if not mind.board.options.excalibur:
        return proposal
    merits = -np.array((mind.cover if mind.is_evil else mind.outlook).evil)
    others = [seat for seat in proposal.team if seat != mind.seat]
    return replace(proposal, excalibur=others[mind.best(merits[others], WHIM)])


def flip(mind: Mind) -> Flip:
    """Flips the card, if any, that most helps this side."""
    if flip_would_show(mind):
        return Flip(mind.seat, None)
    targets = [None, *mind.board.candidates]
    teams = (mind.belief if mind.is_evil else mind.outlook).chances.sum(1)
    sunk = np.array([_sunk(mind, target) @ teams for target in targets])
    merits = sunk if mind.is_evil else -sunk
    merits[0] += WORTH_A_FLIP
    return Flip(mind.seat, targets[mind.best(merits, WHIM)])


def flip_would_show(mind: Mind) -> bool:
    """Having passed in secret, Evil will not sink the quest in public."""
    return mind.is_evil and not (mind.me.own_fails[-1] or mind.is_at_stake)


def _sunk(mind: Mind, flipped: int | None) -> Array:
    """For each Evil team, the chance that the quest fails."""
    board = mind.board
    assert board.proposal is not None
    evil = evil_teams(board.size)
    rate = FAILS_AT_THE_BRINK if mind.is_at_stake else PLAYS_FAIL
    needed = board.fails_needed(board.proposal.quest) - mind.me.own_fails[-1]
    seen = mind.cards_seen
    needed -= sum(success == (seat == flipped) for seat, success in seen.items())
    others = np.bitwise_count(evil & mask_of(set(board.candidates) - {flipped, *seen}))
    without, with_one = (_at_least(needed - more, rate, board.size)[others] for more in (0, 1))
    turned_to_fail = 0 if flipped is None or flipped in seen else 1 - rate * (evil >> flipped & 1)
    chances: Array = turned_to_fail * with_one + (1 - turned_to_fail) * without
    return chances


def _at_least(fails: int, rate: float, size: int) -> Array:
    """The chance of that many Fails, by the number of Evil members."""
    return np.array(
        [
            1 - sum(comb(evil, k) * rate**k * (1 - rate) ** (evil - k) for k in range(fails))
            for evil in range(size)
        ]
    )
