"""What the model makes of a finished game. A live one is refused with GameIsLive."""

from typing import NamedTuple

import numpy as np

from games.inference.suspicion import Suspicion, suspicion, suspicions
from games.inference.suspicion.network import Network
from games.inference.suspicion.parts import Part, place_of
from games.rules.board import Event, Phase, Voted
from games.rules.engine.retrace import steps_of
from games.rules.roles import Side
from games.rules.state import State
from games.rules.view import view

MOST_TELLS = 3
# A vote is a tell if it raised the chance of being Merlin by at least this much.
LEAST_TELL = 0.02


class GameIsLive(ValueError):
    pass


class TurningPoint(NamedTuple):
    """The step that moved a spectator's suspicion the most."""

    # An index into steps_of: the first state that shows the event.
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


class Verdict(NamedTuple):
    evil: tuple[int, ...]
    merlin: int | None


def suspicion_by_step(final: State, seat: int | None = None) -> list[tuple[float, ...]]:
    """For each of steps_of(final): each seat's chance of being Evil, as `seat` could judge it."""
    return [each.evil for each in _retraced(final, seat)[1]]


def turning_point(final: State) -> TurningPoint | None:
    """None if nothing was ever voted on."""
    steps, beliefs = _retraced(final)
    evil = np.array([each.evil for each in beliefs])
    shifts = np.abs(np.diff(evil, axis=0))
    # What came out with the game's last quest came too late to turn it.
    in_time = np.array([state.board.phase not in (Phase.ASSASSIN, Phase.OVER) for state in steps])
    moved = shifts.sum(1) * in_time[1:]
    if moved.max() < 1e-6:
        return None
    step = int(moved.argmax()) + 1
    seat = int(shifts[step - 1].argmax())
    event = _news(steps, step)[0]
    return TurningPoint(step, event, seat, float(evil[step - 1, seat]), float(evil[step, seat]))


def merlin_guess(final: State) -> MerlinGuess | None:
    """None in a game without Merlin."""
    steps, beliefs = _retraced(final)
    beliefs = [each.given(evil=evil_seats(at)) for each, at in zip(beliefs, steps, strict=True)]
    seat = beliefs[-1].likeliest_merlin
    if seat is None:
        return None
    chances = [each.merlin[seat] for each in beliefs]
    tells = [
        Tell(
            step,
            event,
            seat in event.approved_by,
            tuple(each for each in evil_seats(steps[step - 1]) if each in event.proposal.team),
            chances[step - 1],
            chances[step],
        )
        for step in range(1, len(steps))
        for event in _news(steps, step)
        if isinstance(event, Voted)
        and event.approved_by
        and event.rejected_by
        and seat not in event.absent
        and chances[step] - chances[step - 1] >= LEAST_TELL
    ]
    strongest = sorted(tells, key=lambda tell: tell.before - tell.after)[:MOST_TELLS]
    right = seat == place_of(Part.MERLIN, final.deal.roles)
    return MerlinGuess(seat, chances[-1], right, sorted(strongest, key=lambda tell: tell.step))


def verdict(final: State, network: Network | None = None) -> Verdict:
    """The likeliest Evil team from public moves, and the likeliest Merlin given the true one."""
    _require_over(final)
    belief = suspicion(view(final), network)
    return Verdict(belief.likeliest_team, belief.given(evil=evil_seats(final)).likeliest_merlin)


def evil_seats(state: State) -> tuple[int, ...]:
    return tuple(seat for seat in state.board.seats if state.side(seat) is Side.EVIL)


def _require_over(final: State) -> None:
    if final.board.phase is not Phase.OVER:
        raise GameIsLive("A game is analysed only once it is over.")


def _retraced(final: State, seat: int | None = None) -> tuple[list[State], list[Suspicion]]:
    _require_over(final)
    steps = steps_of(final)
    return steps, suspicions([view(state, seat) for state in steps])


def _news(steps: list[State], step: int) -> tuple[Event, ...]:
    return steps[step].board.history[len(steps[step - 1].board.history) :]
