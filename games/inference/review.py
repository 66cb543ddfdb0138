"""What the model makes of a finished game. A live one is refused with GameIsLive.

`steps` are the game's state at the start of each step, and then its last. `watched` is
`beliefs_by_step(steps)`, from a caller who has it already: it is most of the work.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from games.inference.decisions import require_over
from games.inference.learning.network import Network
from games.inference.public_turns import public_turns
from games.inference.suspicion import Suspicion, suspicion, suspicions
from games.inference.suspicion.seating import Archetype, index_of
from games.rules.board import Event, Phase, PlotDecided, QuestPlayed, Voted
from games.rules.roles import Side
from games.rules.state import State
from games.rules.view import view

MOST_TELLS = 3
# A vote is a tell if it raised the chance of being Merlin by at least this much.
LEAST_TELL = 0.02


class TurningPoint(NamedTuple):
    """The step that moved a spectator's suspicion the most."""

    # An index into the steps: the first state that shows the event.
    step: int
    event: Event
    # The seat whose chance of being Evil moved the most.
    seat: int
    before: float
    after: float


class Tell(NamedTuple):
    """A split vote that made the suspect look more like Merlin."""

    step: int
    vote: Voted
    approved: bool
    # The team's members who were Evil at the time.
    evil_aboard: tuple[int, ...]
    before: float
    after: float


class MerlinGuess(NamedTuple):
    """Whom the model would have named, knowing the Evil team."""

    seat: int
    chance: float
    right: bool
    # The strongest few, in the order of play.
    tells: list[Tell]


class ModelVerdict(NamedTuple):
    evil: tuple[int, ...]
    merlin: int | None


def suspicion_by_step(steps: Sequence[State], seat: int | None = None) -> list[tuple[float, ...]]:
    """For each step: each seat's chance of being Evil, as `seat` could judge it."""
    return [each.evil for each in beliefs_by_step(steps, seat)]


def turning_point(steps: Sequence[State], watched: Sequence[Suspicion] = ()) -> TurningPoint | None:
    """None if nothing was ever voted on."""
    beliefs = watched or beliefs_by_step(steps)
    before = np.array([each.evil for each in _before_moves(steps, beliefs)])
    after = np.array([each.evil for each in beliefs[1:]])
    news = [then.board.news_since(now.board) for now, then in pairwise(steps)]
    # What came out with the game's last quest came too late to turn it.
    in_time = np.array([state.board.phase not in (Phase.ASSASSIN, Phase.OVER) for state in steps])
    shifts = np.abs(after - before)
    moved = shifts.sum(1) * in_time[1:] * [bool(each) for each in news]
    if moved.max() < 1e-6:
        return None
    at = int(moved.argmax())
    seat = int(shifts[at].argmax())
    event = news[at][0]
    if isinstance(event, PlotDecided):
        # A decision about the cards tells a spectator nothing, but the result comes out with it.
        event = next((each for each in news[at] if isinstance(each, QuestPlayed)), event)
    return TurningPoint(at + 1, event, seat, float(before[at, seat]), float(after[at, seat]))


def merlin_guess(steps: Sequence[State], watched: Sequence[Suspicion] = ()) -> MerlinGuess | None:
    """None in a game without Merlin."""
    final, beliefs = steps[-1], watched or beliefs_by_step(steps)
    earlier = _before_moves(steps, beliefs)
    beliefs = [each.given(evil=evil_seats(at)) for each, at in zip(beliefs, steps, strict=True)]
    seat = beliefs[-1].likeliest_merlin
    if seat is None:
        return None
    chances = [each.merlin[seat] for each in beliefs]
    tells = []
    for turn in public_turns(final.board):
        vote, step = turn.vote, turn.vote_step
        evil = evil_seats(steps[step - 1])
        before = earlier[step - 1].given(evil=evil).merlin[seat]
        after = chances[step]
        was_seen = seat in vote.approved_by + vote.rejected_by
        if vote.yes and vote.no and was_seen and after - before >= LEAST_TELL:
            aboard = tuple(each for each in turn.proposal.team if each in evil)
            tells.append(Tell(step, vote, seat in vote.approved_by, aboard, before, after))
    strongest = sorted(tells, key=lambda tell: tell.before - tell.after)[:MOST_TELLS]
    right = seat == index_of(Archetype.MERLIN, final.board.roles(final.deal.roles))
    return MerlinGuess(seat, chances[-1], right, sorted(strongest, key=lambda tell: tell.step))


def verdict(final: State, network: Network | None = None) -> ModelVerdict:
    """The likeliest Evil team from public moves, and the likeliest Merlin given the true one."""
    require_over(final)
    belief = suspicion(view(final), network)
    return ModelVerdict(
        belief.likeliest_team, belief.given(evil=evil_seats(final)).likeliest_merlin
    )


def evil_seats(state: State) -> tuple[int, ...]:
    return tuple(seat for seat in state.board.seats if state.side(seat) is Side.EVIL)


def beliefs_by_step(steps: Sequence[State], seat: int | None = None) -> list[Suspicion]:
    require_over(steps[-1])
    return suspicions([view(state, seat) for state in steps])


def _before_moves(steps: Sequence[State], beliefs: Sequence[Suspicion]) -> list[Suspicion]:
    """A spectator's as each step closed, so that what was said in it is not laid to its move."""
    return [
        belief
        if now.board.claims == then.board.claims
        else suspicion(view(now.with_board(claims=then.board.claims)))
        for belief, (now, then) in zip(beliefs, pairwise(steps), strict=False)
    ]
