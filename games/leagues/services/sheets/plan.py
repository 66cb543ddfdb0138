"""What every kind of sheet has: people, a preview of what would be stored, and storing it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import ClassVar, NamedTuple

from django.contrib.auth.models import User

from games.leagues.files.cells import (
    is_marked_username,
    telegram_id_in,
    username_in,
    without_list_mark,
)
from games.leagues.files.reading import Meaning, SheetReading, SheetRow
from games.leagues.models import Season
from games.leagues.services.people.guests import settle_matches
from games.leagues.services.people.matching import Match
from games.leagues.services.people.typed import Typed
from games.models import Job
from games.refused import Refused

_FORMULA_ERROR = re.compile(r"#[\w/]+[!?]")


class Meant(NamedTuple):
    """Whom a name in the sheet means, as far as the organiser has said."""

    match: Match
    # None for a new guest, and for someone who is still to be asked about.
    player: int | None
    label: str
    is_unclear: bool

    @property
    def name(self) -> str:
        return str(self.match.typed)

    @property
    def known_as(self) -> str:
        return self.label.partition(" · ")[0]


class SheetPlan(ABC):
    """Made from a sheet alone. Raises Refused if its columns do not say enough."""

    title: ClassVar[str]
    meanings: ClassVar[tuple[Meaning, ...]]
    # Whether a row is one person, who can be left out and should not come twice.
    is_roster: ClassVar[bool] = True

    people: list[Typed]

    def __init__(self, season: Season, reading: SheetReading) -> None:
        self.season, self.reading = season, reading
        reading.require(Meaning.NAME, Meaning.SURNAME, Meaning.USERNAME, Meaning.TELEGRAM_ID)

    @abstractmethod
    def foresee(self, meant: Sequence[Meant | None]) -> None:
        """Work out the preview, given each of `people`, or None for one who is left out."""

    @property
    @abstractmethod
    def action(self) -> str:
        """What confirming would do, for its button. Empty if it would do nothing."""

    @property
    @abstractmethod
    def gist(self) -> object:
        """What must be as the preview showed it, whoever the names turn out to be."""

    @abstractmethod
    def store(self, by: User) -> str | Job:
        """Store what was foreseen under the league's lock. Says what it did, or what will do it."""

    def settle(self, meant: Iterable[Meant]) -> list[int]:
        """Each one's player. It makes the new guests."""
        return settle_matches(self.season.league, [(each.match, each.player) for each in meant])


def person_in(row: SheetRow) -> Typed | None:
    """None if it names nobody. Raises Refused."""
    name = without_list_mark(row.text(Meaning.NAME))
    if _FORMULA_ERROR.fullmatch(name):
        raise Refused(f"“{name}” is a formula’s error, not a name.")
    typed = Typed.read(f"{name} {row.text(Meaning.SURNAME)}")
    username, number = row.text(Meaning.USERNAME), row.text(Meaning.TELEGRAM_ID)
    # People say "Telegram ID" for either.
    if username_in(number):
        username, number = username or number, ""
    elif not (number or is_marked_username(username)) and telegram_id_in(username):
        username, number = "", username
    if username and not username_in(username):
        raise Refused(
            f"“{username}” is not a Telegram username such as @ana_k. "
            "Correct it or leave the cell empty."
        )
    if number and not telegram_id_in(number):
        raise Refused(
            f"“{number}” is not a Telegram ID. It must be a whole number with all its digits: "
            "format the column as text, or leave the cell empty."
        )
    person = Typed(
        typed.name[:200],
        username_in(username) or typed.username,
        telegram_id_in(number) or typed.telegram_id,
    )
    return None if person == Typed() else person


def counted(number: int, one: str, many: str) -> str:
    return f"{number:,} {one if number == 1 else many}"
