"""A game step by step, from one point of view."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from games.drawing.grid import Grid, build_grid
from games.replay.claims import MarkedClaim, marked_claims
from games.rules.board import Event, LeadPassed
from games.rules.state import State
from games.rules.view import View, reveal, view
from games.wording.names import HeldSeat, Naming, isolated, names_of


@dataclass(frozen=True)
class Viewpoint:
    # With neither, a spectator.
    seat: int | None = None
    all_knowing: bool = False

    @classmethod
    def from_key(cls, key: str, size: int) -> "Viewpoint":
        """A mistyped address spoils nothing: it gives the spectator."""
        return {one.key: one for one in viewpoints(size)}.get(key.strip().lower(), cls())

    @property
    def key(self) -> str:
        if self.seat is not None:
            return str(self.seat + 1)
        return "all" if self.all_knowing else "spectator"

    def see(self, state: State) -> View:
        if not self.all_knowing:
            return view(state, self.seat)
        return View(replace(state.board, history=state.history_with_voters), None, reveal(state))


def viewpoints(size: int) -> list[Viewpoint]:
    return [Viewpoint(all_knowing=True), Viewpoint(), *map(Viewpoint, range(size))]


@dataclass(frozen=True)
class Frame:
    view: View
    # Those who had sat by then, oldest first.
    seated: tuple[HeldSeat, ...]
    # What happened since the frame before.
    news: tuple[Event, ...]
    names: Naming
    # What was said since the frame before.
    claims: list[MarkedClaim]
    # As the game counted, with any steps that were left out.
    step: int

    @cached_property
    def grid(self) -> Grid:
        return build_grid(self.view, self.seated)


class _ShownStint(NamedTuple):
    position: int | None
    name: str
    # As the replay counts, which leaves some steps of an abridged game out.
    from_step: int
    is_computer: bool


def frames_of(
    views: Sequence[View], stints: Sequence[HeldSeat], left_out: Iterable[int] = ()
) -> list[Frame]:
    """From one view for each step. `left_out` is that of a game that was abridged."""
    frames, runs, skipped = list[Frame](), iter(left_out), 0
    seated, to_come = list[_ShownStint](), deque(sorted(stints, key=lambda each: each.from_step))
    for seen in views:
        board = seen.board
        news = board.news_since(frames[-1].view.board) if frames else board.history
        skipped += sum(next(runs, 0) for event in news if isinstance(event, LeadPassed))
        # A frame shows how the step before it ended, so a substitute appears with their first move.
        while to_come and (seen is views[-1] or to_come[0].from_step < board.step + skipped):
            stint = to_come.popleft()
            seated.append(
                _ShownStint(stint.position, stint.name, board.step - 1, stint.is_computer)
            )
        names = names_of(seated).naming(isolated)
        told = len(frames[-1].view.board.claims) if frames else 0
        claims = marked_claims(seen, stints, names, first=told)
        frames.append(Frame(seen, tuple(seated), news, names, claims, board.step + skipped))
    return frames
