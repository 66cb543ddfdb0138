"""Which rows of a league are one person."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Self

from games.leagues.models import Merge, Season


class Identities:
    """A person's head is the row that stands for them."""

    def __init__(self, merged_into: Mapping[int, int]) -> None:
        self.merged_into = merged_into
        self._merged: defaultdict[int, list[int]] = defaultdict(list)
        for row in merged_into:
            self._merged[self.head(row)].append(row)

    @classmethod
    def of(cls, league_id: int) -> Self:
        return cls(dict(Merge.objects.filter(league=league_id).values_list("player", "into")))

    @classmethod
    def in_season(cls, season: Season) -> Self:
        """A closed season knows of no later merge."""
        merges = Merge.objects.filter(league=season.league_id)
        if season.closed_at:
            merges = merges.filter(at__lte=season.closed_at)
        return cls(dict(merges.values_list("player", "into")))

    def head(self, row: int) -> int:
        while row in self.merged_into:
            row = self.merged_into[row]
        return row

    def way_to_head(self, row: int) -> list[int]:
        return [row, *self.way_to_head(self.merged_into[row])] if row in self.merged_into else [row]

    def rows(self, row: int) -> list[int]:
        """All of that person's, with the head first."""
        head = self.head(row)
        return [head, *self._merged.get(head, ())]

    def doubled_among(self, rows: Iterable[int]) -> tuple[int, int] | None:
        """Two of them that are one person."""
        seen: dict[int, int] = {}
        for row in rows:
            if (other := seen.setdefault(self.head(row), row)) != row:
                return other, row
        return None
