"""A game's public history as the model reads it: one observation for each vote and each quest."""

from functools import lru_cache
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np

from games.inference.public_turns import public_turns
from games.inference.suspicion.seating import Array, mask_of
from games.rules.board import Board, Event, Phase, Voted
from games.rules.deal import MAX_PROPOSALS


class Observation(NamedTuple):
    """Seats are bit masks. A quest repeats the vote that sent its team, and adds the Fails."""

    # The first step in which it is known.
    step: int
    team: int
    leader: int
    approvers: int
    rejecters: int
    approved: bool
    # Nobody with random leaders.
    next_leader: int
    fifth_leader: int
    rejections: int
    successes: int
    failures: int
    fails_needed: int
    # Everyone who has been on a quest with a Fail.
    tainted: int
    lancelots_swapped: bool
    is_quest: bool = False
    fails: int = 0
    # Everyone who has been on a quest with no Fail, and the team of the vote before.
    cleared: int = 0
    last_team: int = 0


def bare_board(board: Board, history: tuple[Event, ...]) -> Board:
    """A game's rules and these events alone, as a key for what depends on nothing else."""
    rules = board.rules_version
    return Board(board.deck, board.options, Phase.PROPOSE, 0, history=history, rules_version=rules)


# An array of one observation in which nothing happens.
BLANK = np.zeros((1, len(Observation._fields)), np.int16)


def observations_of(board: Board) -> list[Observation]:
    return list(_observations(bare_board(board, board.history)))


@lru_cache(maxsize=16)
def _observations(board: Board) -> list[Observation]:
    observations: list[Observation] = []
    successes = failures = tainted = cleared = last_team = 0
    for turn in public_turns(board):
        vote, proposal = turn.vote, turn.proposal
        approvers, rejecters = _known_voters(board, vote)
        voted = Observation(
            step=turn.vote_step + 1,
            team=mask_of(proposal.team),
            leader=1 << proposal.leader,
            approvers=approvers,
            rejecters=rejecters,
            approved=vote.approved,
            next_leader=_later_leader(board, proposal.leader + 1),
            fifth_leader=_later_leader(board, proposal.leader + MAX_PROPOSALS - turn.attempt),
            rejections=turn.attempt - 1,
            successes=successes,
            failures=failures,
            fails_needed=board.fails_needed(proposal.quest),
            tainted=tainted,
            lancelots_swapped=turn.lancelots_swapped,
            cleared=cleared,
            last_team=last_team,
        )
        observations.append(voted)
        last_team = voted.team
        if quest := turn.result:
            # After a flip, a Fail was either played or made by a member: one is to blame.
            fails = quest.fails if turn.flipped is None else 1
            observations.append(
                voted._replace(step=turn.step_after_quest, is_quest=True, fails=fails)
            )
            successes += quest.succeeded
            failures += not quest.succeeded
            tainted |= voted.team if fails else 0
            cleared |= 0 if fails else voted.team
    return observations


def _known_voters(board: Board, vote: Voted) -> tuple[int, int]:
    """Who approved and who rejected. A secret vote is in neither, unless the count tells."""
    # People nearly all approve a fifth team, so that says as little as no vote.
    if vote.unvoted:
        return mask_of(board.seats), 0
    yes, no = mask_of(vote.approved_by), mask_of(vote.rejected_by)
    sealed = mask_of(board.seats) & ~(yes | no | mask_of(vote.absent))
    return yes | sealed * (not vote.secret_no), no | sealed * (not vote.secret_yes)


def columns(rows: Array) -> SimpleNamespace:
    """Names the last axis of an array of observations after their fields."""
    return SimpleNamespace(**dict(zip(Observation._fields, np.moveaxis(rows, -1, 0), strict=True)))


def _later_leader(board: Board, seat: int) -> int:
    return 0 if board.options.random_leader else 1 << seat % board.size
