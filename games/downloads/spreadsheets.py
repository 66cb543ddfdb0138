"""Lists as downloads for a spreadsheet, in which users' text stays text."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, date, datetime, timedelta
from io import BytesIO, StringIO
from itertools import chain, islice, zip_longest
from numbers import Number
from typing import IO

from django.http import Http404, HttpResponse

from games.downloads.responses import download_headers

# What XML cannot hold.
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_ROWS_MEASURED, _DATE_WIDTH, _WIDEST = 200, 19, 60

_File = IO[bytes] | HttpResponse
_Append = Callable[[list[object]], object]


def spreadsheet_response(
    name: str, kind: str, header: Sequence[object], rows: Iterable[Sequence[object]]
) -> HttpResponse:
    """A download called `name`.`kind`, where kind is "csv" or "xlsx"; any other is a 404.

    Pass numbers and dates as they are, and None for an empty cell. Times are written in UTC.
    """
    if kind not in ("csv", "xlsx"):
        raise Http404("A list can be downloaded as csv or xlsx.")
    response = HttpResponse(headers=download_headers(f"{name}.{kind}"))
    write_spreadsheet(response, kind, header, rows)
    return response


def write_spreadsheet(
    file: _File, kind: str, header: Sequence[object], rows: Iterable[Sequence[object]]
) -> None:
    cells = ([_cell(value) for value in row] for row in chain([header], rows))
    first = list(islice(cells, _ROWS_MEASURED))
    with _csv_sheet(file) if kind == "csv" else _xlsx_sheet(file, _widths(first)) as append:
        for row in chain(first, cells):
            append(row)


def _widths(rows: list[list[object]]) -> Iterator[int]:
    """A date that does not fit shows as ####. A column that is empty so far may get one."""
    for heading, *cells in zip_longest(*rows):
        lengths = [len(str(cell)) for cell in cells if cell is not None] or [_DATE_WIDTH]
        yield min(max(len(str(heading)), *lengths), _WIDEST) + 3


def _cell(value: object) -> object:
    if isinstance(value, datetime):
        return value.astimezone(UTC).replace(tzinfo=None, microsecond=0)
    if value is None or isinstance(value, Number | date | timedelta):
        return value
    return _UNWRITABLE.sub("\ufffd", str(value))


@contextmanager
def _csv_sheet(file: _File) -> Iterator[_Append]:
    def defused(cell: object) -> object:
        return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell

    # Quotes keep a semicolon from starting a new cell.
    writer = csv.writer(text := StringIO(), quoting=csv.QUOTE_NONNUMERIC)
    yield lambda row: writer.writerow(map(defused, row))
    # Excel reads UTF-8 only after a byte order mark.
    file.write(text.getvalue().encode("utf-8-sig"))


@contextmanager
def _xlsx_sheet(file: _File, widths: Iterable[int]) -> Iterator[_Append]:
    # Loaded late, since it brings NumPy into the memory of every process.
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.freeze_panes = "A2"
    for number, width in enumerate(widths, 1):
        sheet.column_dimensions[get_column_letter(number)].width = width

    def as_text(text: str) -> object:
        cell = WriteOnlyCell(sheet, text)
        cell.data_type = "s"
        return cell

    yield lambda row: sheet.append([as_text(c) if isinstance(c, str) else c for c in row])
    book.save(packed := BytesIO())
    file.write(packed.getvalue())
