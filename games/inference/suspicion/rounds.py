"""A game's public history as the rounds that the model reads: each vote, and each quest."""

from typing import NamedTuple

from games.inference.suspicion.seating import mask_of
from games.rules.board import Board, ExcaliburUsed, LancelotDrawn, QuestPlayed, Voted
from games.rules.deal import MAX_PROPOSALS


class Round(NamedTuple):
    """Seats are bit masks. A quest repeats the vote that sent its team, and adds the Fails."""

    # Its place in the history.
    event: int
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


def rounds_of(board: Board) -> list[Round]:
    rounds: list[Round] = []
    rejections = successes = failures = tainted = 0
    swapped = flipped = False
    for index, event in enumerate(board.history):
        match event:
            case Voted(proposal=proposal):
                to_fifth = MAX_PROPOSALS - 1 - rejections
                rounds.append(
                    Round(
                        event=index,
                        team=mask_of(proposal.team),
                        leader=1 << proposal.leader,
                        # People nearly all approve a fifth team, so that says as little as no vote.
                        approvers=mask_of(board.seats if event.unvoted else event.approved_by),
                        rejecters=mask_of(event.rejected_by),
                        approved=event.approved,
                        next_leader=_later_leader(board, proposal.leader + 1),
                        fifth_leader=_later_leader(board, proposal.leader + to_fifth),
                        rejections=rejections,
                        successes=successes,
                        failures=failures,
                        fails_needed=board.fails_needed(proposal.quest),
                        tainted=tainted,
                        lancelots_swapped=swapped,
                    )
                )
                rejections = 0 if event.approved else rejections + 1
            case ExcaliburUsed():
                flipped = event.target is not None
            case QuestPlayed():
                # After a flip, a Fail was either played or made by a member: one is to blame.
                fails = 1 if flipped else event.fails
                rounds.append(rounds[-1]._replace(event=index, is_quest=True, fails=fails))
                successes += event.succeeded
                failures += not event.succeeded
                tainted |= mask_of(event.team) if fails else 0
            case LancelotDrawn():
                swapped ^= event.swapped
    return rounds


def _later_leader(board: Board, seat: int) -> int:
    return 0 if board.options.random_leader else 1 << seat % board.size
