"""Reading a list of people from a CSV or XLSX file."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice

from games.leagues.files.workbook import Cells, read_sheets
from games.refused import Refused
from games.wording.names import readable

LARGEST_FILE = 2_000_000
MOST_ROWS = 5_000
LAST_ROW = 20_000
MOST_COLUMNS = 50
LONGEST_CELL = 200

_USERNAME = re.compile(r"(?:@|(?:https?://)?(?:t|telegram)\.me/)?([a-z]\w{2,31})/?", re.ASCII)
_ID = re.compile(r"(\d{1,3}(?:[ ,.'’]\d{3})+|\d+)(?:[.,]0{1,2})?")
_NOTHING = ("", "-", "–", "—", "n/a", "na", "#n/a", "none", "null", "?")
# By the words of a heading, without the ones that say nothing.
_HEADINGS = {
    "username": ("username", "user name", "user", "handle", "account", "@", ""),
    "telegram_id": ("id", "user id", "userid", "telegramid"),
    "name": ("name", "names", "full name", "display name", "player", "players", "player name",
             "nickname", "participant", "member", "first name", "firstname", "given name"),
    "surname": ("last name", "lastname", "surname", "family name"),
}  # fmt: skip
_FILLERS = ("telegram", "tg", "your", "what", "is", "s", "optional", "required")


@dataclass(frozen=True)
class RosterRow:
    name: str = ""
    username: str = ""
    telegram_id: int | None = None


@dataclass(frozen=True)
class _Candidate:
    """One sheet, or the text split by one separator."""

    rows: list[list[str]]
    # Why it was not read to its end, which matters only if it is the roster.
    refusal: str = ""


def read_roster(content: bytes) -> list[RosterRow]:
    """Everyone in the file, once each. Raises Refused with the row and the cause."""
    if len(content) > LARGEST_FILE:
        raise Refused("The file is over 2 MB. Keep only the columns with names and usernames.")
    readings = _sheets(content) if content.startswith(b"PK") else _delimited(content)
    # The right sheet, or the right separator, is the one that shows the most headings.
    found = [(_header(each.rows), each) for each in readings]
    (start, columns), chosen = max(found, key=lambda reading: len(reading[0][1]))
    if not columns:
        filled = (each for each in readings if each.refusal or any(map(any, each.rows)))
        chosen = next(filled, chosen)
    if chosen.refusal:
        raise Refused(chosen.refusal)
    rows = chosen.rows
    columns = columns or _columns_by_content(rows)
    people = []
    for number, row in enumerate(rows[start:], start + 1):
        cells = {field: row[at] for field, at in columns.items() if at < len(row)}
        if not (start and row == rows[start - 1]):
            people.append(_listed(number, cells))
    if not (listed := [person for person in dict.fromkeys(people) if person != RosterRow()]):
        raise Refused("The file lists nobody.")
    return listed


def _sheets(content: bytes) -> list[_Candidate]:
    sheets, tidied = read_sheets(content), cache(readable)
    texts = {text[:LONGEST_CELL] for cells in sheets for text in cells.values()}
    if sum(map(len, texts)) > LARGEST_FILE:
        raise Refused("The workbook has too much text. Keep only the names and usernames.")
    return [_tidy(_rows(cells), tidied) for cells in sheets] or [_Candidate([])]


def _rows(cells: Cells) -> Iterator[list[str]]:
    rows: dict[int, list[str]] = {}
    for (number, column), text in cells.items():
        if column < MOST_COLUMNS and not text.isspace():
            row = rows.setdefault(min(number, LAST_ROW), [])
            row += [""] * (column + 1 - len(row))
            row[column] = text
    return (rows.get(number, []) for number in range(max(rows, default=-1) + 1))


def _delimited(content: bytes) -> list[_Candidate]:
    try:
        text = content.decode("utf-8-sig")
        if "\0" in text:
            raise UnicodeError
        tidied = cache(readable)
        readers = (
            csv.reader(io.StringIO(text, newline=""), delimiter=sign, skipinitialspace=True)
            for sign in sorted(",;\t|", key=text.count, reverse=True)
        )
        return [_tidy(reader, tidied) for reader in readers]
    except csv.Error as error:
        raise Refused("A row is far too long. Look for a quote that is not closed.") from error
    except UnicodeError as error:
        raise Refused(
            "This file is not UTF-8 text. In your spreadsheet, save it as XLSX or “CSV UTF-8”."
        ) from error


def _tidy(rows: Iterator[list[str]], tidied: Callable[[str], str]) -> _Candidate:
    tidy, filled = [], 0
    for row in islice(rows, LAST_ROW):
        tidy.append([cell and tidied(cell[:LONGEST_CELL]) for cell in row[:MOST_COLUMNS]])
        if (filled := filled + any(tidy[-1])) > MOST_ROWS:
            return _Candidate(tidy, f"The file has more than {MOST_ROWS:,} rows.")
    if any(cell.strip() for row in rows for cell in row):
        return _Candidate(tidy, f"The file goes on below row {LAST_ROW:,}. Delete its empty rows.")
    return _Candidate(tidy)


def _header(rows: list[list[str]]) -> tuple[int, dict[str, int]]:
    """The number of the header's row, and each field's column."""
    headers = [(number, _columns(row)) for number, row in enumerate(rows[:30], 1)]
    number, columns = max(headers, key=lambda header: len(header[1]), default=(0, {}))
    # A lone "Players" is as likely a title as a heading: a header names every kind of column.
    if "username" not in columns and columns:
        marked = _marked_column(rows[number:])
        if marked is not None and marked not in columns.values():
            columns["username"] = marked
    return (number, columns) if columns else (0, {})


def _columns(row: list[str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for at, cell in enumerate(row):
        words = re.findall(r"[^\W_]+", re.sub(r"\(.*\)", "", cell).casefold())
        heading = " ".join(word for word in words if word not in _FILLERS)
        if not words or (heading == "id" and words == ["id"]):
            # A bare "ID" is usually the sheet's own numbering.
            continue
        if field := next((key for key, names in _HEADINGS.items() if heading in names), None):
            columns.setdefault(field, at)
    return columns


def _marked_column(rows: list[list[str]]) -> int | None:
    marked = (at for row in rows for at, cell in enumerate(row) if _is_marked(cell))
    return next(marked, None)


def _is_marked(cell: str) -> bool:
    return cell.startswith("@") or "t.me/" in cell


def _columns_by_content(rows: list[list[str]]) -> dict[str, int]:
    used = sorted({at for row in rows for at, cell in enumerate(row) if cell})
    if len(used) <= 1:
        return {"name": used[0]} if used else {}
    marked = _marked_column(rows)
    filled = [row for row in rows if any(row)]
    if len(used) == 2 and marked is not None and any(map(_is_marked, filled[0])):
        return {"username": marked, "name": used[used[0] == marked]}
    raise Refused(
        "No column is headed Name, Username or Telegram ID. Add those headings above the people."
    )


def _listed(number: int, cells: dict[str, str]) -> RosterRow:
    cells = {field: cell for field, cell in cells.items() if cell.casefold() not in _NOTHING}
    name = f"{cells.get('name', '')} {cells.get('surname', '')}".strip()
    username, telegram_id = cells.get("username", ""), cells.get("telegram_id", "")
    if _is_marked(name) and not username:
        name, username = "", name
    # People say "Telegram ID" for either.
    if telegram_id and _USERNAME.fullmatch(_plain(telegram_id)):
        username, telegram_id = username or telegram_id, ""
    handle, digits = _USERNAME.fullmatch(_plain(username)), _ID.fullmatch(_plain(telegram_id))
    if username and not handle:
        raise Refused(
            f"Row {number}: “{username}” is not a Telegram username such as @ana_k. "
            "Correct it or leave the cell empty."
        )
    number_read = int(re.sub(r"\D", "", digits[1])) if digits else None
    if telegram_id and not 0 < (number_read or 0) < 2**53:
        raise Refused(
            f"Row {number}: “{telegram_id}” is not a Telegram ID. It must be a whole number with "
            "all its digits: format the column as text, or leave the cell empty."
        )
    return RosterRow(name[:200], handle[1] if handle else "", number_read)


def _plain(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).casefold().removeprefix("'").replace("@ ", "@")
