"""A list of people to enter in a season."""

from collections.abc import Iterator, Sequence

from django.contrib.auth.models import User

from games.leagues.files.reading import PERSON, SheetReading, SheetRow
from games.leagues.files.words import is_total
from games.leagues.models import Season
from games.leagues.services.people.entries import enter_listed, who_has_left
from games.leagues.services.people.typed import Typed
from games.leagues.services.sheets.plan import Meant, SheetPlan, counted, person_in
from games.refused import Refused


class RosterPlan(SheetPlan):
    title = "Import a roster"
    meanings = PERSON

    def __init__(self, season: Season, reading: SheetReading) -> None:
        super().__init__(season, reading)
        self.people, seen = [], set()
        for _row, person in people_listed(reading):
            # A name that comes twice may be two people. A username or id cannot.
            if person not in seen or not (person.username or person.telegram_id):
                self.people.append(person)
            seen.add(person)

    def foresee(self, meant: Sequence[Meant | None]) -> None:
        self.listed, self.gone = list(filter(None, meant)), who_has_left(self.season)

    @property
    def action(self) -> str:
        count = sum(each.player not in self.gone for each in self.listed)
        return f"Enter {counted(count, 'person', 'people')}" if count else ""

    @property
    def gist(self) -> object:
        return self.people

    def store(self, by: User) -> str:
        entered, left_out = enter_listed(self.season, self.settle(self.listed))
        text = f"Entered: {len(entered):,}."
        return f"{text} Still out of the season: {len(left_out):,}." if left_out else text


def people_listed(reading: SheetReading) -> Iterator[tuple[SheetRow, Typed]]:
    """One for each row. The other rows are noted as left out."""
    for row in reading.rows():
        try:
            if (person := person_in(row)) is None:
                raise Refused("It names nobody.")
            if is_total(person.name) and not (person.username or person.telegram_id):
                raise Refused(f"“{person.name}” is a total, not a person.")
        except Refused as refusal:
            reading.left_out.append((row.number, str(refusal)))
        else:
            yield row, person
