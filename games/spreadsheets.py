"""Lists as downloads for a spreadsheet, in which users' text stays text."""

import csv
import re
from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime, timedelta
from io import BytesIO
from itertools import chain
from numbers import Number

from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header

CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
# What XML cannot hold.
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")


def spreadsheet_response(
    name: str, kind: str, header: Sequence[object], rows: Iterable[Sequence[object]]
) -> HttpResponse:
    """A download called `name`.`kind`, where kind is "csv" or "xlsx"; any other is a 404.

    Pass numbers and dates as they are, and None for an empty cell. Times are written in UTC.
    """
    if kind not in CONTENT_TYPES:
        raise Http404("A list can be downloaded as csv or xlsx.")
    filename = re.sub(r"[^\w.-]+", "-", name).strip(".-") or "list"
    response = HttpResponse(content_type=CONTENT_TYPES[kind])
    response["Content-Disposition"] = content_disposition_header(True, f"{filename}.{kind}") or ""
    cells = ([_cell(value) for value in row] for row in chain([header], rows))
    (_write_csv if kind == "csv" else _write_xlsx)(response, cells)
    return response


def _cell(value: object) -> object:
    if isinstance(value, datetime):
        return value.astimezone(UTC).replace(tzinfo=None, microsecond=0)
    if value is None or isinstance(value, Number | date | timedelta):
        return value
    return _UNWRITABLE.sub("\ufffd", str(value))


def _write_csv(response: HttpResponse, rows: Iterable[list[object]]) -> None:
    # Excel reads UTF-8 only after this mark. Quotes keep a semicolon from starting a new cell.
    response.write("\ufeff")
    csv.writer(response, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )


def _write_xlsx(response: HttpResponse, rows: Iterable[list[object]]) -> None:
    # Loaded late, since it brings NumPy into the memory of every process.
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.freeze_panes = "A2"

    def as_text(text: str) -> object:
        cell = WriteOnlyCell(sheet, text)
        cell.data_type = "s"
        return cell

    for row in rows:
        sheet.append([as_text(cell) if isinstance(cell, str) else cell for cell in row])
    book.save(packed := BytesIO())
    response.write(packed.getvalue())
