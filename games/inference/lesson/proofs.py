"""What the Fails prove to a Good player who sees nobody. It is counting that they could follow."""

from collections.abc import Iterable
from itertools import combinations

from games.rules.board import QuestPlayed
from games.rules.view import PlayerView


class FailProofs:
    def __init__(self, view: PlayerView) -> None:
        board = view.board
        self._me = view.me.seat
        self._others = [seat for seat in board.seats if seat != self._me]
        self._quests = [event for event in board.history if isinstance(event, QuestPlayed)]
        # Every set of players that could be the Evil ones.
        self._possible = [
            evil
            for evil in map(set, combinations(self._others, board.rulebook.evil_seats[board.size]))
            if all(len(evil & {*quest.team}) >= quest.fails for quest in self._quests)
        ]

    @property
    def surely_evil(self) -> list[int]:
        return [seat for seat in self._others if all(seat in evil for evil in self._possible)]

    def safety(self, team: Iterable[int]) -> float:
        """The share of those sets that have nobody on the team. 0 and 1 are proofs."""
        members = set(team)
        return sum(members.isdisjoint(evil) for evil in self._possible) / len(self._possible)

    def safest_mates(self, size: int) -> tuple[int, ...]:
        """Whom to take on a team of that size. Among equals, those of the quests that succeeded."""

        def merit(mates: tuple[int, ...]) -> tuple[float, int]:
            successes = (quest.team for quest in self._quests if quest.succeeded)
            return self.safety(mates), sum(seat in team for team in successes for seat in mates)

        return max(combinations(self._others, size - 1), key=merit)
