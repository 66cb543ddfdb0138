"""From each player's figures to the standings."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import overload

from games.leagues.scoring.standing import RankingRules, Standing
from games.leagues.scoring.tiebreaks import Appearances, break_ties


class Standings(Sequence[Standing]):
    """Best first: finalists, the rest, those with too few games, those who withdrew.

    Breaking a tie can take a look at every game of those in it, so that is done only for the
    rows that are read. Take a slice, or use `of` or `players`, unless you need them all.
    """

    def __init__(
        self, everyone: Iterable[Standing], rules: RankingRules, seen: Appearances
    ) -> None:
        self._by_player = {standing.player: standing for standing in everyone}
        self._rules, self._seen = rules, seen
        for standing in self._by_player.values():
            standing.score = standing.score_by(rules)
        self._rows = sorted(
            self._by_player.values(), key=lambda row: (self._order(row), row.player)
        )
        # Runs of rows with one score, which have yet to be put in order and given their ranks.
        self._unranked: list[range] = []
        start = 0
        for (withdrawn, too_few, *_rest), level in groupby(self._rows, key=self._order):
            stop = start + len(list(level))
            if not (withdrawn or too_few):
                self._unranked.append(range(start, stop))
            start = stop

    @property
    def players(self) -> set[int]:
        return set(self._by_player)

    def of(self, player: int) -> Standing | None:
        if standing := self._by_player.get(player):
            self._rank([self._rows.index(standing)])
        return standing

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Standing]:
        return iter(self[:])

    @overload
    def __getitem__(self, index: int) -> Standing: ...

    @overload
    def __getitem__(self, index: slice) -> list[Standing]: ...

    def __getitem__(self, index: int | slice) -> Standing | list[Standing]:
        positions = range(len(self))
        self._rank(positions[index] if isinstance(index, slice) else [positions[index]])
        return self._rows[index]

    def _order(self, row: Standing) -> tuple[bool, bool, bool, float]:
        return row.withdrawn, row.has_too_few_games(self._rules), not row.finalist, -row.score

    def _rank(self, positions: Iterable[int]) -> None:
        wanted = set(positions)
        runs = [run for run in self._unranked if not wanted.isdisjoint(run)]
        self._unranked = [run for run in self._unranked if wanted.isdisjoint(run)]
        ties = [self._rows[run.start : run.stop] for run in runs]
        for tiebreak in self._rules.tiebreaks:
            ties = break_ties(ties, tiebreak, self._by_player, self._seen)
        free = (position for run in runs for position in run)
        for tie in ties:
            taken = [next(free) for _standing in tie]
            for position, standing in zip(taken, tie, strict=True):
                self._rows[position], standing.rank = standing, taken[0] + 1
