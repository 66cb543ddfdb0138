"""Going through a grid by its layout, and noting what is wrong and what must be asked."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import NamedTuple, TypeVar

from games.leagues.files.cells import way_shown_by
from games.leagues.files.grid import CellGrid
from games.leagues.files.workbook import DITTO
from games.refused import Refused

MOST_QUESTIONS = 100

_Value = TypeVar("_Value")
_NOTHING = {"", "n/a", "#n/a", "none", "null"}
_DITTOS = {DITTO, '"', "”"}


class Meaning(StrEnum):
    """What a column holds. The values are shown."""

    NAME = "Name"
    SURNAME = "Surname"
    USERNAME = "Username"
    TELEGRAM_ID = "Telegram ID"
    POINTS = "Points"
    DATE = "Date"
    TABLE = "Table or game"
    ROLE = "Role or side"
    WINNER = "Winner, or won/lost"
    ENDING = "Ending"
    NAMED = "Named by the assassin"


PERSON = (Meaning.NAME, Meaning.SURNAME, Meaning.USERNAME, Meaning.TELEGRAM_ID)
# Each player has their own. The others are given once for a game, so a ditto says nothing new.
_REPEATABLE = (Meaning.ROLE, Meaning.WINNER)


@dataclass(frozen=True)
class Layout:
    # The number of the heading's row, from 1, or 0 if there is none. Rows above it are not read.
    heading: int
    # By column, from 0. Several may mean the same, such as a role and a side.
    columns: Mapping[int, Meaning]


@dataclass(frozen=True)
class SheetRow:
    number: int
    # The filled ones, by column.
    cells: dict[Meaning, dict[int, str]]
    follows_gap: bool

    def all(self, meaning: Meaning) -> list[str]:
        return list(self.cells.get(meaning, {}).values())

    def text(self, meaning: Meaning) -> str:
        return " ".join(self.all(meaning))

    @property
    def person_cells(self) -> tuple[str, ...]:
        return tuple(self.text(meaning).casefold() for meaning in PERSON)


class SheetQuestion(NamedTuple):
    text: str
    # Each answer, and its label.
    choices: Sequence[tuple[str, str]]


class Undecided(Refused):
    """This row or game cannot be read until a question is answered."""


@dataclass
class SheetReading:
    grid: CellGrid
    layout: Layout
    today: date
    # Both by the question's key.
    said: Callable[[str], str]
    questions: dict[str, SheetQuestion] = field(default_factory=dict)
    # The number of each row that is left out, and why.
    left_out: list[tuple[int, str]] = field(default_factory=list)

    def rows(self) -> Iterator[SheetRow]:
        """Those that hold something in a column that is used."""
        if self.grid.refusal:
            raise Refused(self.grid.refusal)
        start, above, follows_gap = self.layout.heading, dict[int, str](), False
        heading = self.grid.rows[start - 1 : start] if start else []
        for number, row in enumerate(self.grid.rows[start:], start + 1):
            cells: dict[Meaning, dict[int, str]] = {}
            for at, meaning in self.layout.columns.items():
                cell = row[at] if at < len(row) and row not in heading else ""
                if cell in _DITTOS:
                    cell = above.get(at, "") if meaning in _REPEATABLE else ""
                above[at] = cell
                if not is_nothing(cell):
                    cells.setdefault(meaning, {})[at] = cell
            if cells:
                yield SheetRow(number, cells, follows_gap)
            follows_gap = not cells

    def require(self, *either: Meaning, hint: str = "") -> None:
        if set(either).isdisjoint(self.layout.columns.values()):
            text = f"Say below which column is “{either[0]}”. {hint}"
            raise Refused(self.grid.refusal or text.strip())

    def ask(self, key: str, text: str, choices: Sequence[tuple[str, str]]) -> str:
        """The answer. Raises Undecided until there is one."""
        if key not in self.questions and len(self.questions) >= MOST_QUESTIONS:
            raise Refused(f"There are over {MOST_QUESTIONS} questions. Check the columns.")
        self.questions.setdefault(key, SheetQuestion(text, choices))
        if not (answer := self.answer(key)):
            raise Undecided("It waits for your answer.")
        return answer

    def answer(self, key: str) -> str:
        return said if (said := self.said(key)) in dict(self.questions[key].choices) else ""

    def one_way(
        self,
        meaning: Meaning,
        read: Callable[[str], Mapping[str, _Value]],
        show: Callable[[_Value], str],
    ) -> Callable[[str], _Value | None]:
        """A reader for cells that can be written in two ways. It asks once, and only if it must."""
        readings = {cell: read(cell) for cell in {row.text(meaning) for row in self.rows()}}
        shown = way_shown_by(readings.values())

        def value_of(cell: str) -> _Value | None:
            ways = readings[cell]
            if len(set(ways.values())) < 2:
                return next(iter(ways.values()), None)
            choices = [(way, show(value)) for way, value in ways.items()]
            text = f"What is “{cell}”? The others will be read in the same way."
            return ways[shown or self.ask(meaning.name.lower(), text, choices)]

        return value_of


def is_nothing(cell: str) -> bool:
    return cell.strip("-–—_=?`").casefold() in _NOTHING
