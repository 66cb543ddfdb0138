"""What each computer made of its own choices, in a finished game. Import this late: it loads NumPy.

A computer keeps no diary, so this asks its mind again, with the view that it had. A motive is
given only where those figures bear it out.
"""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from random import Random
from typing import NamedTuple, assert_never

import numpy as np

from games.inference.computer.mind import Mind
from games.inference.decisions import ChosenMove, Decision, decisions
from games.inference.level import Level
from games.inference.suspicion import Suspicion
from games.inference.suspicion.seating import evil_teams, groups, mask_of
from games.inference.talk.holders import Occupant, computers_throughout
from games.rules.board import Phase
from games.rules.moves import Assassinate, CastVote, Flip, Inspect, PlayCard, Propose
from games.rules.roles import Sight
from games.rules.state import State

# Next to the safest team: one below the first is plainly poor, and one above the second is fine.
POOR, FINE = 0.5, 0.9
# Below this, a servant has cause to reject it.
DOUBTFUL = 0.75
CERTAIN = 0.999
# How many steps after its team was proposed a move comes, if it can be made ahead of its step.
_STEPS_INTO_TURN = {Phase.VOTE: 1, Phase.QUEST: 2}


class Idea(Enum):
    # What it believed.
    SURE_OF_EVIL = auto()
    TAKES_TWO_FAILS = auto()
    TEAM_ODDS = auto()
    SAFEST_TEAM = auto()
    CAN_SINK = auto()
    CANNOT_SINK = auto()
    MAY_SINK = auto()
    SEAT_ODDS = auto()
    MERLIN_ODDS = auto()
    OTHER_MERLIN = auto()
    ALL_GOOD = auto()
    # Why it moved as it did.
    OWN_TEAM = auto()
    FIFTH_TEAM = auto()
    FIFTH_REJECTION = auto()
    BACKS_TO_HIDE = auto()
    REJECTS_TO_HIDE = auto()
    AGAINST_ODDS = auto()
    FAIL_WINS = auto()
    LAST_CHANCE = auto()
    LEAVES_FAIL = auto()
    WINS_TRUST = auto()
    MOST_IN_DOUBT = auto()


class Musing(NamedTuple):
    """One sentence of a thought."""

    idea: Idea
    seats: tuple[int, ...] = ()
    chance: float = 0
    # The chance of the safest team that could have been picked.
    best: float = 0


class Thought(NamedTuple):
    step: int
    move: ChosenMove
    musings: tuple[Musing, ...]


class _Odds(NamedTuple):
    """That a team, and the safest of its size, has too few Evil members to sink the quest."""

    chance: float
    best: float

    def is_below(self, share_of_best: float) -> bool:
        return self.chance < share_of_best * self.best


def thoughts_of(
    steps: Sequence[State], holders: list[Occupant], level: Level, seat: int | None = None
) -> list[Thought]:
    """Of one seat or of all, in order. A live game is refused with GameIsLive."""
    made = (each for each in decisions(steps, seat) if _is_computers(each, holders))
    return [
        Thought(step, move, tuple(_musings(Mind(view, Random(0), level), move)))
        for step, move, view in made
    ]


def _is_computers(decision: Decision, holders: list[Occupant]) -> bool:
    first = decision.step - _STEPS_INTO_TURN.get(decision.view.board.phase, 0)
    return decision.move.seat in computers_throughout(holders, first, decision.step)


def _musings(mind: Mind, move: ChosenMove) -> Iterator[Musing]:
    proposal = mind.board.proposal
    match move:
        case Propose():
            assert move.quest is not None
            yield from _on_team(mind, move.team, move.quest, backing=True)
        case CastVote():
            assert proposal is not None
            yield from _on_team(mind, proposal.team, proposal.quest, backing=move.approve)
        case PlayCard():
            assert proposal is not None
            yield from _on_card(mind, proposal.team, proposal.quest, success=move.success)
        case Flip():
            yield from _on_flip(mind, move.target)
        case Inspect():
            yield from _on_check(mind, move.target)
        case Assassinate():
            yield from _on_assassination(mind, move)
        case _:
            assert_never(move)


def _on_team(mind: Mind, team: tuple[int, ...], quest: int, *, backing: bool) -> Iterator[Musing]:
    board, own = mind.board, _odds(mind, mind.belief, team, quest)
    if mind.is_evil:
        yield _on_sinking(own)
        is_against_own = _can_sink(own) != backing
    else:
        if known := tuple(seat for seat in mind.known_evil if seat in team):
            yield Musing(Idea.SURE_OF_EVIL, known)
            if board.fails_needed(quest) > 1:
                yield Musing(Idea.TAKES_TWO_FAILS)
        is_safest = own.chance >= CERTAIN * own.best
        yield Musing(Idea.SAFEST_TEAM if is_safest else Idea.TEAM_ODDS, (), *own)
        is_against_own = own.is_below(POOR) if backing else not own.is_below(FINE)
    is_vote = board.phase is Phase.VOTE
    if is_vote and board.is_last_proposal:
        if backing:
            yield Musing(Idea.FIFTH_TEAM)
        else:
            yield Musing(Idea.FIFTH_REJECTION if mind.is_evil else Idea.AGAINST_ODDS)
    elif is_vote and backing and board.leader == mind.seat:
        yield Musing(Idea.OWN_TEAM)
    elif is_against_own:
        yield _excuse(mind, team, quest, backing=backing)


def _excuse(mind: Mind, team: tuple[int, ...], quest: int, *, backing: bool) -> Musing:
    """For a move against its own odds. It hides only if a servant might well have made it."""
    if mind.is_evil or mind.role.sees is Sight.EVIL:
        servants = _odds(mind, mind.cover, team, quest)
        # Before the first quest, a servant has no cause to object to anyone.
        if backing and not (mind.board.quests_played and servants.is_below(POOR)):
            return Musing(Idea.BACKS_TO_HIDE, (), *servants)
        if not backing and servants.is_below(DOUBTFUL):
            return Musing(Idea.REJECTS_TO_HIDE, (), *servants)
    return Musing(Idea.AGAINST_ODDS)


def _on_card(mind: Mind, team: tuple[int, ...], quest: int, *, success: bool) -> Iterator[Musing]:
    """Only Evil has a choice."""
    board, own = mind.board, _odds(mind, mind.belief, team, quest)
    yield _on_sinking(own)
    fellows = tuple(seat for seat in mind.known_evil if seat in team and seat != mind.seat)
    fails_win, successes_win = mind.evil_needs_one, mind.good_needs_one
    if not success:
        if fails_win or successes_win:
            yield Musing(Idea.FAIL_WINS if fails_win else Idea.LAST_CHANCE)
        elif not _can_sink(own):
            yield Musing(Idea.AGAINST_ODDS)
    elif len(fellows) >= board.fails_needed(quest):
        yield Musing(Idea.LEAVES_FAIL, fellows)
    elif _can_sink(own):
        # Trust is of no use once the game is decided.
        yield Musing(Idea.AGAINST_ODDS if fails_win or successes_win else Idea.WINS_TRUST)


def _on_flip(mind: Mind, target: int | None) -> Iterator[Musing]:
    """Of the one whose card it flipped, or else of the likeliest to have played Fail."""
    evil = mind.belief.evil
    seat = max(mind.board.candidates, key=evil.__getitem__) if target is None else target
    yield Musing(Idea.SEAT_ODDS, (seat,), evil[seat])


def _on_check(mind: Mind, target: int) -> Iterator[Musing]:
    evil = mind.belief.evil
    yield Musing(Idea.SEAT_ODDS, (target,), evil[target])
    doubt = {seat: min(evil[seat], 1 - evil[seat]) for seat in mind.board.candidates}
    if doubt[target] == max(doubt.values()) > 1 - CERTAIN:
        yield Musing(Idea.MOST_IN_DOUBT)


def _on_assassination(mind: Mind, move: Assassinate) -> Iterator[Musing]:
    named, merlin = move.named, mind.belief.merlin
    if len(named) > 1:
        all_good = evil_teams(mind.board.size) & mask_of(named) == 0
        yield Musing(Idea.ALL_GOOD, named, float(all_good @ mind.belief.chances.sum(1)))
        return
    other = max((seat for seat in mind.board.seats if seat not in named), key=merlin.__getitem__)
    yield Musing(Idea.MERLIN_ODDS, named, merlin[named[0]])
    yield Musing(Idea.OTHER_MERLIN, (other,), merlin[other])


def _odds(mind: Mind, belief: Suspicion, team: tuple[int, ...], quest: int) -> _Odds:
    teams = groups(mind.board.size, len(team))
    safety = mind.safety(belief, teams, quest)
    return _Odds(float(safety[np.argmax(teams == mask_of(team))]), float(safety.max()))


def _can_sink(odds: _Odds) -> bool:
    return odds.chance <= 0.5


def _on_sinking(odds: _Odds) -> Musing:
    if odds.chance < 1 - CERTAIN:
        return Musing(Idea.CAN_SINK)
    if odds.chance > CERTAIN:
        return Musing(Idea.CANNOT_SINK)
    return Musing(Idea.MAY_SINK, chance=1 - odds.chance)
