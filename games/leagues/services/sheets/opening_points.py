"""Points that people bring from an old spreadsheet.

The trail holds each change to someone's opening points, and they have the sum of those.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from decimal import ROUND_HALF_UP, Decimal

from django.contrib.auth.models import User
from django.db.models import Q

from games.leagues.files.cells import numbers_in
from games.leagues.files.reading import PERSON, Meaning, SheetReading, Undecided
from games.leagues.models import Correction, CorrectionKind, Season
from games.leagues.services.ledger import opening_points
from games.leagues.services.people.directory import organiser_labels
from games.leagues.services.people.entries import enter_listed, who_has_left
from games.leagues.services.sheets.plan import Meant, SheetPlan, counted
from games.leagues.services.sheets.roster import people_listed
from games.leagues.services.trail import note_corrections
from games.refused import Refused

MOST_OPENING_POINTS = 10_000


class OpeningPlan(SheetPlan):
    title = "Opening points"
    meanings = (*PERSON, Meaning.POINTS)

    def __init__(self, season: Season, reading: SheetReading) -> None:
        super().__init__(season, reading)
        reading.require(Meaning.POINTS)
        if list(reading.layout.columns.values()).count(Meaning.POINTS) > 1:
            raise Refused("Only one column can be “Points”.")
        number_in = reading.one_way(Meaning.POINTS, numbers_in, _in_words)
        self.people, self._points = [], list[Decimal | None]()
        for row, person in people_listed(reading):
            try:
                self._points.append(_points(row.text(Meaning.POINTS), number_in))
                self.people.append(person)
            except Refused as refusal:
                reading.left_out.append((row.number, f"{person}: {refusal}"))

    def foresee(self, meant: Sequence[Meant | None]) -> None:
        self._before, self.gone = opening_points(self.season, Q()), who_has_left(self.season)
        # Each person, their points, and what they have now.
        self.listed = [
            (each, points, self._before.get(each.player or 0))
            for each, points in zip(meant, self._points, strict=True)
            if each
        ]
        rows = Counter(each.player for each, _points, _now in self.listed if each.player)
        self.twice = {
            each.label for each, _points, _now in self.listed if rows[each.player or 0] > 1
        }
        losing = self._before.keys() - rows
        labels = organiser_labels(self.season.league_id, losing)
        self.losing = sorted((labels[player], self._before[player]) for player in losing)

    @property
    def action(self) -> str:
        whose = counted(len(self.listed), "person", "people")
        return f"Set the points of {whose}" if self.listed else ""

    @property
    def gist(self) -> object:
        return self.people, self._points, sorted(self._before.items())

    def store(self, by: User) -> str:
        if self.twice:
            raise Refused(f"{min(self.twice)} is in two rows. Leave one out.")
        players = self.settle(each for each, _points, _now in self.listed)
        enter_listed(self.season, players)
        after = dict(zip(players, (points for _each, points, _now in self.listed), strict=True))
        changes = []
        for player in sorted(self._before | after):
            old, new = self._before.get(player, Decimal()), after.get(player) or Decimal()
            if old != new:
                details = f"From {_plain(old)} to {_plain(new)}"
                changes.append(Correction(player_id=player, points=new - old, details=details))
        note_corrections(self.season, CorrectionKind.OPENING, "From a spreadsheet", by, changes)
        return f"Opening points changed for {counted(len(changes), 'person', 'people')}."


def _points(cell: str, number_in: Callable[[str], Decimal | None]) -> Decimal | None:
    """A blank is 0. None until a question is answered."""
    try:
        points = number_in(cell) if cell else Decimal()
    except Undecided:
        return None
    if points is None:
        raise Refused(f"“{cell}” is not a number.")
    if abs(points) > MOST_OPENING_POINTS:
        raise Refused(f"“{cell}” is beyond {MOST_OPENING_POINTS:,} points.")
    return points.quantize(Decimal("0.1"), ROUND_HALF_UP)


def _in_words(number: Decimal) -> str:
    return f"{number} (thousands)" if abs(number) >= 1000 else f"About {number:.1f} (decimals)"


def _plain(points: Decimal) -> str:
    return f"{points:.1f}".removesuffix(".0")
