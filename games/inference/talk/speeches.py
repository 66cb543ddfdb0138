"""Which computers speak, and which of their reasons they give. It all follows from the board."""

from collections import defaultdict
from collections.abc import Container, Iterator
from enum import Enum, auto
from typing import NamedTuple

from games.inference.public_turns import public_turns
from games.inference.talk.holders import Occupant, computers_throughout
from games.inference.talk.reasons import Ground, Hearing
from games.rules.board import Board, Phase, ProposedTeam, Voted
from games.rules.claims import heard_claims
from games.rules.timeline import TeamTurn, proposed_in
from games.rules.view import View

# For one vote, and for one line: more would push the next move off a phone's screen.
MOST_SPEECHES = 2
MOST_SPEAKERS = 3


class Stance(Enum):
    LEADS = auto()
    APPROVES = auto()
    REJECTS = auto()


class Speech(NamedTuple):
    # The step in which the move was made.
    step: int
    speakers: tuple[int, ...]
    stance: Stance
    ground: Ground


class _Proposed(NamedTuple):
    # How many votes were decided before it.
    number: int
    step: int
    proposal: ProposedTeam
    # None while it is being voted on.
    turn: TeamTurn | None

    @property
    def last_step(self) -> int:
        return self.turn.vote_step if self.turn else self.step


def speeches(board: Board, holders: list[Occupant], steps: Container[int]) -> list[Speech]:
    """For the moves made in these steps, in order. Nothing that happens later changes them."""
    if not any(holder.is_computer for holder in holders):
        return []
    turns, claims = public_turns(board), heard_claims(View(board, None, None))
    proposed = [_Proposed(n, turn.step, turn.proposal, turn) for n, turn in enumerate(turns)]
    if board.phase is Phase.VOTE and board.proposal:
        proposed.append(_Proposed(len(turns), proposed_in(board), board.proposal, None))

    def hearing(each: _Proposed, step: int) -> Hearing:
        return Hearing(board, turns[: each.number], each.proposal, step, holders, claims)

    made: list[Speech] = []
    for attempts in _by_quest(proposed):
        if not any(each.step in steps or each.last_step in steps for each in attempts):
            continue
        # Nothing is said twice until a quest has brought news.
        said: set[Ground] = set()
        for each in attempts:
            step, leader = each.step, each.proposal.leader
            if leader in computers_throughout(holders, step, step):
                grounds = hearing(each, step).in_favour(leader)
                made += _chosen(step, {(leader, Stance.LEADS): grounds}, Stance.LEADS, said)
            if each.turn:
                last = each.last_step
                voters = {*computers_throughout(holders, step, last)} - {leader}
                made += _on_vote(hearing(each, last), each.turn.vote, last, voters, said)
    return [speech for speech in made if speech.step in steps]


def _by_quest(proposed: list[_Proposed]) -> Iterator[list[_Proposed]]:
    attempts = []
    for each in proposed:
        attempts.append(each)
        if each.turn and each.turn.went:
            yield attempts
            attempts = []
    yield attempts


def _on_vote(
    hearing: Hearing, vote: Voted, step: int, voters: set[int], said: set[Ground]
) -> list[Speech]:
    grounds = {
        **{(s, Stance.APPROVES): hearing.in_favour(s) for s in vote.approved_by if s in voters},
        **{(s, Stance.REJECTS): hearing.against(s) for s in vote.rejected_by if s in voters},
    }
    return _chosen(step, grounds, Stance.REJECTS if vote.approved else Stance.APPROVES, said)


def _chosen(
    step: int, grounds: dict[tuple[int, Stance], list[Ground]], first: Stance, said: set[Ground]
) -> list[Speech]:
    """The most telling reason of those who take the `first` stance, then of the other side."""
    chosen: list[Speech] = []
    while len(chosen) < MOST_SPEECHES:
        offers = defaultdict(list)
        named = {(speech.stance, speech.ground.about) for speech in chosen}
        for (seat, stance), own in grounds.items():
            if not any(seat in speech.speakers for speech in chosen):
                for ground in dict.fromkeys(own):
                    is_named = ground.about is not None and (stance, ground.about) in named
                    if ground.gist not in said and not is_named:
                        offers[stance, ground].append(seat)
        if not offers:
            break
        heard = [speech.stance for speech in chosen]
        stance, ground = min(offers, key=lambda o: (o[0] in heard, o[0] is not first, o[1].point))
        # They take turns, so that the same few do not do all the talking.
        seats = offers[stance, ground]
        turn = step % len(seats)
        speakers = sorted((seats[turn:] + seats[:turn])[:MOST_SPEAKERS])
        chosen.append(Speech(step, tuple(speakers), stance, ground))
        said.add(ground.gist)
    return chosen
