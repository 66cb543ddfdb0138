"""What an organiser says on a preview: how the sheet is laid out, and the answers to its questions.

A field's name depends on what it is about, so that an answer is dropped when its question goes.
"""

import hashlib
from collections.abc import Collection, Iterator, Sequence
from itertools import islice, zip_longest
from typing import NamedTuple

from django.http import QueryDict

from games.leagues.files import guessing
from games.leagues.files.grid import CellGrid
from games.leagues.files.reading import Layout, Meaning, SheetReading

_SAMPLES, _LONGEST_LABEL = 3, 45
_ANSWER = "answer-"


class Choice(NamedTuple):
    """A drop-down list."""

    name: str
    label: str
    options: Sequence[tuple[str, str]]
    chosen: str
    hint: str = ""


class LayoutChoices:
    """Whatever has not been said is guessed."""

    def __init__(
        self, grids: Sequence[CellGrid], wanted: Collection[Meaning], said: QueryDict
    ) -> None:
        self._said = said
        sheets = [(str(at), grid.name) for at, grid in enumerate(grids)]
        sheet = self._choice(
            "sheet", "Sheet or separator", sheets, guessing.guess_sheet(grids, wanted)
        )
        self.grid = grid = grids[int(sheet.chosen)]
        first_rows = enumerate(grid.rows[: guessing.LAST_HEADING_ROW], 1)
        rows = [(str(n), f"Row {n}: {_joined(row, ' · ')}") for n, row in first_rows if any(row)]
        guess = guessing.guess_heading(grid, wanted)
        name = f"heading-{sheet.chosen}"
        heading = self._choice(name, "Heading", [("0", "No heading"), *rows], guess)
        number = int(heading.chosen)
        is_plain = guessing.is_plain_heading(grid, number, wanted)
        # It may be a person, so it is shown without being asked for.
        self.doubtful_heading = dict(rows)[heading.chosen] if number and not is_plain else ""
        columns = dict(self._columns(f"column-{sheet.chosen}-{number}", number, wanted))
        meanings = {at: Meaning(each.chosen) for at, each in columns.items() if each.chosen}
        self.layout = Layout(number, meanings)
        self.sheet_and_heading = [sheet, heading] if len(sheets) > 1 else [heading]
        self.columns = list(columns.values())
        self.unread_sheets = [each.name for each in grids if each.is_worksheet and each is not grid]
        self.unread_columns = [each for each in self.columns if not each.chosen]

    def _columns(
        self, prefix: str, heading: int, wanted: Collection[Meaning]
    ) -> Iterator[tuple[int, Choice]]:
        guessed = guessing.guess_layout(self.grid, heading, wanted).columns
        options = [("", "Not used"), *((meaning.value, meaning.value) for meaning in wanted)]
        titles = dict(enumerate(self.grid.rows[heading - 1] if heading else []))
        rows = filter(any, self.grid.rows[heading:])
        for at, cells in enumerate(zip_longest(*rows, fillvalue="")):
            if sample := _joined(list(islice(dict.fromkeys(filter(None, cells)), _SAMPLES)), " · "):
                label = titles.get(at, "")[:_LONGEST_LABEL] or f"Column {at + 1}"
                choice = self._choice(f"{prefix}-{at}", label, options, guessed.get(at, ""))
                yield at, choice._replace(hint=sample)
            elif at in guessed:
                yield at, self._choice(f"{prefix}-{at}", titles[at], options, guessed[at])

    def _choice(
        self, name: str, label: str, options: Sequence[tuple[str, str]], guess: object
    ) -> Choice:
        said = self._said.get(name)
        return Choice(name, label, options, said if said in dict(options) else str(guess))


def questions_of(reading: SheetReading) -> list[Choice]:
    return [
        Choice(_ANSWER + digest(key), text, [("", "Choose…"), *choices], reading.answer(key))
        for key, (text, choices) in reading.questions.items()
    ]


def answer_in(said: QueryDict, key: str) -> str:
    return said.get(_ANSWER + digest(key), "")


def digest(*values: object) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()[:16]


def _joined(cells: Sequence[str], between: str) -> str:
    text = between.join(filter(None, cells))
    return text if len(text) <= _LONGEST_LABEL else f"{text[: _LONGEST_LABEL - 1]}…"
