"""Which of a round's tables a game in person was played at."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date

from django.utils import timezone

from games.leagues.models import CheckIn, RoundTable, Season


class OpenTables:
    """A season's tables that meet in person, and have no result."""

    def __init__(self, season: Season) -> None:
        tables = RoundTable.objects.filter(round__season=season, in_person=True)
        tables = tables.exclude(round__published_at=None)
        tables = tables.exclude(results__in=season.results.decisive())
        # The latest first, since the same people may have missed an earlier round.
        self._drawn_on = {
            table: timezone.localdate(table.round.published_at, season.league.zone)
            for table in tables.select_related("round").order_by("-round__number", "number")
        }
        self._players = defaultdict(set)
        drawn = CheckIn.objects.filter(table__in=tables)
        for table_id, player in drawn.values_list("table", "player"):
            self._players[table_id].add(player)

    def of(
        self, people: Collection[object], day: date, *, or_most: bool = False
    ) -> RoundTable | None:
        """That of just these people, if it was drawn by that day."""
        for table, drawn_on in self._drawn_on.items():
            drawn = self._players[table.pk]
            fits = are_mostly_the_same(drawn, people) if or_most else drawn == set(people)
            if fits and drawn_on <= day:
                return table
        return None

    def take(self, table: RoundTable) -> None:
        del self._drawn_on[table]


def are_mostly_the_same(some: Collection[object], others: Collection[object]) -> bool:
    return 4 * len(set(some) & set(others)) >= 3 * max(len(some), len(others))
