"""Quest cards."""

import numpy as np

from games.inference.computer.mind import SURE, Mind
from games.inference.suspicion.seating import mask_of
from games.rules.moves import PlayCard

# How often Evil passes an opening quest of two, where a Fail would leave one other suspect.
LIE_LOW = 0.5


def play_card(mind: Mind) -> PlayCard:
    forced = mind.me.forced_card
    return PlayCard(mind.seat, not _fails(mind) if forced is None else forced)


def _fails(mind: Mind) -> bool:
    board = mind.board
    assert board.proposal is not None
    if not _can_sink(mind):
        return False
    # With the game at stake, a Fail too many is better than relying on a fellow.
    if mind.evil_needs_one or mind.good_needs_one:
        return True
    if not board.quests_played and len(board.team) == 2 and mind.rng.random() < LIE_LOW:
        return False
    # Fellows who know each other leave the Fail to whoever comes first from the leader.
    in_turn = sorted(board.team, key=lambda seat: (seat - board.leader) % board.size)
    ahead = sum(seat in mind.known_evil for seat in in_turn[: in_turn.index(mind.seat)])
    return mind.role.sees is None or ahead < board.fails_needed(board.proposal.quest)


def _can_sink(mind: Mind) -> bool:
    assert mind.board.proposal is not None
    team = np.array([mask_of(mind.board.team)])
    safety = mind.safety(mind.belief, team, mind.board.proposal.quest)[0]
    return bool(safety < (SURE if mind.evil_needs_one or mind.good_needs_one else 0.6))
