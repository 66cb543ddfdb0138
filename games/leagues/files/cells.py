"""What one cell can be read as. Where there are two ways, the file or its sender must choose."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import date, timedelta
from decimal import Decimal

from games.leagues.files.words import bare, month_words

DAY_FIRST, MONTH_FIRST = "day", "month"
DECIMAL_POINT, DECIMAL_COMMA = "point", "comma"

_USERNAME = re.compile(r"(?:@|(?:https?://)?(?:t|telegram)\.me/)?([a-z]\w{2,31})/?", re.ASCII)
# One that begins with 0 is a phone number.
_ID = re.compile(r"(?!0)(\d{1,3}(?:[ ,.'’]\d{3})+|\d+)(?:[.,]0{1,2})?")
_SIGNS = str.maketrans("−–—‐٫٬", "----.,", " '’")
_NUMBERS = {
    DECIMAL_POINT: (re.compile(r"[+-]?([1-9]\d{0,2}(,\d{3})+|\d+|(?=\.\d))(\.\d*)?"), ","),
    DECIMAL_COMMA: (re.compile(r"[+-]?([1-9]\d{0,2}(\.\d{3})+|\d+|(?=,\d))(,\d*)?"), "."),
}
# A spreadsheet's own count of days, from 2002 to 2064.
_DAY_COUNT = re.compile(r"(3[6-9]\d{3}|[45]\d{4})(?:[.,]\d+)?")
_TIME = re.compile(r"t?\d{1,2}:\d\d.*|\d{1,2}(\.\d\d)? ?[ap]\.?m\b.*|(?<=\d{4}),? \d{1,2}\.\d\d$")
# As in "Week 3, 14 March", whose 3 is neither a day nor a month.
_COUNTED = re.compile(r"^([^\W\d]+)\.? ?\d{1,2}(?:[,:] | ?\(| [–—-] )(?=\w+\W+\w)")
_LIST_MARK = re.compile(r"^(\d{1,4}[.)]|[-–•*]) (?=\D)")
# A result is seldom written down before its day.
_DAYS_AHEAD = timedelta(days=31)


def without_list_mark(cell: str) -> str:
    return _LIST_MARK.sub("", cell)


def is_marked_username(cell: str) -> bool:
    return cell.startswith(("@", "'@")) or "t.me/" in cell


def username_in(cell: str) -> str | None:
    found = _USERNAME.fullmatch(_plain(cell))
    return found[1] if found else None


def telegram_id_in(cell: str) -> int | None:
    found = _ID.fullmatch(_plain(cell))
    number = int(re.sub(r"\D", "", found[1])) if found else 0
    return number if 0 < number < 2**53 else None


def numbers_in(cell: str) -> dict[str, Decimal]:
    """By the decimal mark with which it is a number. 1,234 is one with either."""
    text = re.sub(r"^\((.+)\)$|^(.+)-$", r"-\1\2", _plain(cell).translate(_SIGNS))
    return {
        mark: Decimal(text.replace(thousands, "").replace(",", "."))
        for mark, (pattern, thousands) in _NUMBERS.items()
        if pattern.fullmatch(text)
    }


def dates_in(cell: str, today: date, *, from_1904: bool = False) -> dict[str, date]:
    """By the order in which it is a date. With no year, it is the last such day."""
    text = _plain(cell)
    if count := _DAY_COUNT.fullmatch(text):
        day = (date(1904, 1, 1) if from_1904 else date(1899, 12, 30)) + timedelta(int(count[1]))
        return {DAY_FIRST: day, MONTH_FIRST: day}
    found = {}
    for order, (years, month, day_number) in _date_parts(_TIME.sub("", text)).items():
        possible = []
        for year in years or range(today.year - 1, today.year + 2):
            with suppress(ValueError, OverflowError):
                possible.append(date(year + 2000 * (year < 100), month, day_number))
        if possible:
            past = (each for each in possible if each <= today + _DAYS_AHEAD)
            found[order] = max(past, default=possible[0])
    return found


def way_shown_by(readings: Iterable[Mapping[str, object]]) -> str | None:
    """If some cells can be read in only one way, and it is the same for them all."""
    ways = {way for reading in readings if len(reading) == 1 for way in reading}
    return ways.pop() if len(ways) == 1 else None


def _date_parts(text: str) -> dict[str, tuple[list[int], int, int]]:
    """The year if there is one, the month and the day, in each order."""
    if (counted := _COUNTED.match(text)) and bare(counted[1]) not in month_words():
        text = text[counted.end() :]
    numbers = [int(digits) for digits in re.findall(r"\d+", text)]
    words = re.findall(r"[^\W\d]+", bare(text))
    # The last, since a weekday may come first: "mar" is also a Spanish Tuesday.
    month = next((month_words()[word] for word in words[::-1] if word in month_words()), None)
    match numbers:
        case [year, day] if month and year > 31:
            parts = [year], month, day
        case [day, *years] if month and len(years) < 2:
            parts = years, month, day
        case [year, month, day] if year > 31:
            parts = [year], month, day
        case [month, day] if "月" in text:
            parts = [], month, day
        case [digits] if 20_000_000 < digits < 21_000_000:
            parts = [digits // 10_000], digits // 100 % 100, digits % 100
        case [first, second, *years] if len(years) < 2:
            return {DAY_FIRST: (years, second, first), MONTH_FIRST: (years, first, second)}
        case _:
            return {}
    return {DAY_FIRST: parts, MONTH_FIRST: parts}


def _plain(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).casefold().removeprefix("'").replace("@ ", "@")
