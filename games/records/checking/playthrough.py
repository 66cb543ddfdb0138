"""A game as far as its record has been played."""

from collections.abc import Iterable

from games.records.checking.complaints import BadRecord
from games.rules.board import Board, Phase
from games.rules.engine.play import apply
from games.rules.moves import Move
from games.rules.state import State

WAITING_FOR = {
    Phase.GIVE: "is waiting for the leader to give a plot card (`plots_drawn`)",
    Phase.PLOT: "is waiting for the holder of a plot card (`plots_played`)",
    Phase.PROPOSE: "is waiting for a proposal",
    Phase.VOTE: "is still voting, because half the table or more is absent",
    Phase.QUEST: "is waiting for the team's cards (`failed_by`)",
    Phase.EXCALIBUR: "is waiting for the holder of Excalibur (`excalibur`)",
    Phase.LADY: "is waiting for the Lady (`lady`)",
    Phase.ASSASSIN: "is waiting for the assassin (`named`)",
    Phase.OVER: "is already over",
}


class Playthrough:
    def __init__(self, opening: State, called_off_step: int | None) -> None:
        self.state, self._called_off_step = opening, called_off_step
        # As each step stood while it was open, for the claims that were made in it.
        self.boards: dict[int, Board] = {}

    @property
    def board(self) -> Board:
        return self.state.board

    def is_in(self, phase: Phase) -> bool:
        """And the game went on from there."""
        return self.board.phase is phase and self.board.step != self._called_off_step

    def apply(self, moves: Iterable[Move]) -> None:
        for move in moves:
            self.boards[self.board.step] = self.board
            self.state = apply(self.state, move)

    def expect(self, phase: Phase, seat: int | None = None) -> None:
        if self.board.phase is not phase:
            raise BadRecord(f"The game {WAITING_FOR[self.board.phase]}.")
        if seat is not None and seat != (awaited := self.state.awaited[0]):
            part = "leader" if phase is Phase.PROPOSE else "holder"
            raise BadRecord(f"The {part} is seat {awaited}, not seat {seat}.")
