"""From a file's bytes to grids of text: a workbook's sheets, or the ways to split a CSV file."""

import csv
import io
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice

from games.leagues.files.workbook import Cells, read_sheets
from games.refused import Refused
from games.wording.names import readable

LARGEST_FILE = 2_000_000
# Besides a title and a heading.
MOST_ROWS, _SPARE_ROWS = 5_000, 2
LAST_ROW = 20_000
MOST_COLUMNS = 50
LONGEST_CELL = 200

# The likelier first, where two fit as well: "Ann;1,5" has a decimal comma.
_SEPARATORS = {
    "\t": "Split at tabs",
    ";": "Split at semicolons",
    "|": "Split at bars",
    ",": "Split at commas",
}
_NOT_SPLIT = "\x1f"
_ROWS_COMPARED, _MOST_UNFOLDING = 200, 40


@dataclass(frozen=True)
class CellGrid:
    name: str
    rows: list[list[str]]
    # Why it was not read to its end, which matters only if it is the one that is used.
    refusal: str = ""
    counts_from_1904: bool = False
    # Or else it is one way to split a text file.
    is_worksheet: bool = False


def read_grids(content: bytes) -> list[CellGrid]:
    """At least one, the likeliest first. Raises Refused."""
    if len(content) > LARGEST_FILE:
        raise Refused("The file is over 2 MB. Keep only the columns that are needed.")
    grids = _sheets(content) if content.startswith(b"PK") else _splits(_decoded(content))
    if not (filled := [grid for grid in grids if grid.refusal or any(map(any, grid.rows))]):
        raise Refused("The file is empty.")
    if all(grid.refusal for grid in filled):
        raise Refused(filled[0].refusal)
    return filled


def _sheets(content: bytes) -> list[CellGrid]:
    sheets, tidied = read_sheets(content), cache(_tidied)
    texts = {text[:LONGEST_CELL] for sheet in sheets for text in sheet.cells.values()}
    if sum(map(len, texts)) > LARGEST_FILE:
        raise Refused("The workbook has too much text. Keep only the columns that are needed.")
    return [
        CellGrid(readable(name[:LONGEST_CELL]), *_tidy(_rows(cells), tidied), from_1904, True)
        for name, cells, from_1904 in sheets
    ]


def _rows(cells: Cells) -> Iterator[list[str]]:
    rows: dict[int, list[str]] = {}
    for (number, column), text in cells.items():
        if column < MOST_COLUMNS and not text.isspace():
            row = rows.setdefault(min(number, LAST_ROW), [])
            row += [""] * (column + 1 - len(row))
            row[column] = text
    return (rows.get(number, []) for number in range(max(rows, default=-1) + 1))


def _decoded(content: bytes) -> str:
    # Here, since loading it would add to every start-up.
    from chardet import EncodingEra, detect

    saved_today = EncodingEra.MODERN_WEB | EncodingEra.LEGACY_MAC
    encoding = detect(content, encoding_era=saved_today, max_bytes=LARGEST_FILE)["encoding"]
    if encoding is None:
        raise Refused("This is neither CSV nor XLSX. In your spreadsheet, save it as one of those.")
    return content.decode(encoding, "replace")


def _splits(text: str) -> list[CellGrid]:
    names = {sign: name for sign, name in _SEPARATORS.items() if sign in text}
    tidied, grids = cache(_tidied), []
    for sign, name in (names | {_NOT_SPLIT: "One column"}).items():
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=sign, skipinitialspace=True)
        try:
            grids.append(CellGrid(name, *_tidy(reader, tidied)))
        except csv.Error:
            refusal = "A row is far too long. Look for a quote that is not closed."
            grids.append(CellGrid(name, [], refusal))
    return sorted(grids, key=_evenness, reverse=True)


def _evenness(grid: CellGrid) -> float:
    """The share of rows that have its usual number of columns. One column counts as a third."""
    widths = Counter(map(len, islice(filter(any, grid.rows), _ROWS_COMPARED)))
    split = [count for width, count in widths.items() if width > 1]
    return max(split) / widths.total() if split else bool(widths) / 3


def _tidied(cell: str) -> str:
    # One sign can stand for 18 letters, and comparing names would unfold each again and again.
    unfolded = unicodedata.normalize("NFKC", cell)
    return readable(cell if len(unfolded) <= len(cell) + _MOST_UNFOLDING else unfolded[: len(cell)])


def _tidy(rows: Iterator[list[str]], tidied: Callable[[str], str]) -> tuple[list[list[str]], str]:
    tidy, filled = [], 0
    for row in islice(rows, LAST_ROW):
        tidy.append([cell and tidied(cell[:LONGEST_CELL]) for cell in row[:MOST_COLUMNS]])
        if (filled := filled + any(tidy[-1])) > MOST_ROWS + _SPARE_ROWS:
            return tidy, f"The file has more than {MOST_ROWS:,} rows."
    if any(cell.strip() for row in rows for cell in row):
        return tidy, f"The file goes on below row {LAST_ROW:,}. Delete its empty rows."
    return tidy, ""
