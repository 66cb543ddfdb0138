"""A first guess at the sheet, its heading and its columns. The organiser can change each."""

import re
from collections.abc import Callable, Collection, Sequence
from datetime import date
from functools import cache
from itertools import islice, zip_longest

from django.utils.translation import gettext

from games.leagues.files import cells, words
from games.leagues.files.grid import CellGrid
from games.leagues.files.reading import PERSON, Layout, Meaning, is_nothing
from games.leagues.files.workbook import DITTO

LAST_HEADING_ROW = 30
_ROWS_SAMPLED = 60
# Each is also known in every language into which we or Django translate it.
_HEADINGS = {
    Meaning.NAME: ("name", "names", "Player", "Players", "first name", "first"),
    Meaning.SURNAME: ("last name", "surname", "last"),
    Meaning.USERNAME: ("username", "telegram", "handle"),
    Meaning.TELEGRAM_ID: ("telegram id", "user id"),
    Meaning.POINTS: ("total", "Points", "score", "pts", "total points"),
    Meaning.DATE: ("date",),
    Meaning.TABLE: ("table", "game", "round"),
    Meaning.ROLE: ("Role", "side"),
    Meaning.WINNER: ("winner", "result", "Won", "winning side", "winning team"),
    Meaning.ENDING: ("ending",),
    Meaning.NAMED: ("named",),
}
_SEVERAL = (Meaning.TABLE, Meaning.ROLE, Meaning.WINNER)
_EMAIL = re.compile(r"\w@\w")
_ANY_DAY = date(2000, 7, 1)

# What a cell of each kind looks like. A column is given the first that fits it.
_LOOKS: dict[Meaning, Callable[[str], object]] = {
    Meaning.USERNAME: cells.is_marked_username,
    Meaning.DATE: lambda cell: cells.dates_in(cell, _ANY_DAY),
    Meaning.ROLE: lambda cell: words.bare(cell) in words.role_words(),
    Meaning.WINNER: lambda cell: not cell.isdigit() and words.bare(cell) in words.winner_words(),
    Meaning.ENDING: lambda cell: words.bare(cell) in words.ending_words(),
    Meaning.TABLE: lambda cell: re.fullmatch(r"(\w+ )?\d{1,3}|[A-Z]", cell),
    Meaning.POINTS: cells.numbers_in,
}


def guess_sheet(grids: Sequence[CellGrid], wanted: Collection[Meaning]) -> int:
    """The first of those that show the most headings."""

    def fit(grid: CellGrid) -> tuple[int, bool]:
        number, headings = _known_heading(grid, wanted)
        # Under a lone "Name", the comma in "Lee, Tom" separates nothing.
        below = islice(grid.rows, number, number + _ROWS_SAMPLED)
        is_whole = number and not any(any(row[len(grid.rows[number - 1]) :]) for row in below)
        return headings, headings == 1 and bool(is_whole) and not _has_usernames_in_names(grid)

    return max(range(len(grids)), key=lambda at: fit(grids[at]))


def guess_heading(grid: CellGrid, wanted: Collection[Meaning]) -> int:
    return _known_heading(grid, wanted)[0] or _odd_row_out(grid, wanted)


def is_plain_heading(grid: CellGrid, number: int, wanted: Collection[Meaning]) -> bool:
    """If not, that row might be a person."""
    return number == _known_heading(grid, wanted)[0]


def guess_layout(grid: CellGrid, heading: int, wanted: Collection[Meaning]) -> Layout:
    titles = grid.rows[heading - 1] if heading else []
    samples = _columns(grid.rows[heading:])
    columns: dict[int, Meaning] = {}

    def give(at: int, meaning: Meaning | None, *, again: bool = False) -> None:
        is_free = again or meaning not in columns.values()
        if meaning and meaning in wanted and at not in columns and is_free:
            columns[at] = meaning

    for at, title in enumerate(titles):
        give(at, _headed(title), again=_headed(title) in _SEVERAL)
    longest = max(map(len, samples.values()), default=0)
    headed = {at for at, title in enumerate(titles) if _headed(title)}
    for at in sorted(samples.keys() - headed):
        # A table has several players, so a column that numbers the rows is not one.
        is_numbering = len(set(samples[at])) > 1 + longest / 3
        for meaning in _LOOKS:
            is_possible = meaning in wanted and not (meaning is Meaning.TABLE and is_numbering)
            if is_possible and _looks_like(samples[at], meaning):
                give(at, meaning)
    for at, title in enumerate(titles):
        # Such as "What is your name?" or "Full name".
        if (last_word := words.bare(title).rpartition(" ")[2]) in ("name", "username"):
            give(at, _headed(last_word))
    # A heading that names only the usernames is enough: the text beside them may be anything.
    is_enough = len(samples) > 2 and any(_headed(title) in PERSON for title in titles)
    for at, sample in samples.items():
        if _are_names(sample) and not is_enough:
            give(at, Meaning.NAME)
    if Meaning.NAME not in columns.values():
        # A bare list may mix names and usernames, and a name's cell can hold either.
        marked = (at for at in columns.keys() - headed if columns[at] is Meaning.USERNAME)
        columns |= dict.fromkeys(marked, Meaning.NAME)
    scores = [at for at in headed if _headed(titles[at]) is Meaning.POINTS] or [
        at for at in samples.keys() - headed if _looks_like(samples[at], Meaning.POINTS)
    ]
    if len(scores) > 1:
        # A rank, or a total of games, would pass for points. The organiser must say.
        columns = {at: meaning for at, meaning in columns.items() if meaning is not Meaning.POINTS}
    return Layout(heading, dict(sorted(columns.items())))


@cache
def _heading_words() -> dict[str, Meaning]:
    return words.in_every_language(
        lambda: ((gettext(word), meaning) for meaning, some in _HEADINGS.items() for word in some)
    )


def _headed(cell: str) -> Meaning | None:
    title = words.bare(re.sub(r"\(.*\)", "", cell))
    return _heading_words().get(title) or _heading_words().get(title.removeprefix("telegram "))


def _known_heading(grid: CellGrid, wanted: Collection[Meaning]) -> tuple[int, int]:
    """The row that has the most headings, and how many. (0, 0) if none has any."""
    best, most, is_next = 0, 0, False
    for number, row in enumerate(grid.rows[:LAST_HEADING_ROW], 1):
        found = {meaning for cell in row if cell and (meaning := _headed(cell)) in wanted}
        # A lone "Total" is the foot of a list, and a lone "Players" may be a title.
        count = len(found) if len(found) > 1 or not found.isdisjoint(PERSON) else 0
        if count > most or (count and count == most and is_next):
            best, most, is_next = number, count, True
        elif any(row):
            is_next = False
    return best, most


def _odd_row_out(grid: CellGrid, wanted: Collection[Meaning]) -> int:
    """The last row above the data that is unlike it, such as a heading in unknown words."""
    typed = [
        (at, meaning)
        for at, sample in _columns(grid.rows).items()
        for meaning in _LOOKS
        if meaning in wanted and _looks_like(sample, meaning)
    ]
    odd = 0
    for number, row in enumerate(grid.rows[:LAST_HEADING_ROW] if typed else [], 1):
        theirs = [
            (row[at], kind) for at, kind in typed if at < len(row) and not is_nothing(row[at])
        ]
        if any(_LOOKS[kind](cell) or _is_bare_username(cell, kind) for cell, kind in theirs):
            break
        is_title = any(row) and not any(map(any, grid.rows[number : number + 1]))
        if (theirs and sum(map(bool, row)) > 1) or is_title:
            odd = number
    return odd


def _is_bare_username(cell: str, meaning: Meaning) -> bool:
    return meaning is Meaning.USERNAME and bool(cells.username_in(cell)) and not cell.istitle()


def _has_usernames_in_names(grid: CellGrid) -> bool:
    return any(re.search("[,;|] ?@", cell) for row in grid.rows[:_ROWS_SAMPLED] for cell in row)


def _columns(rows: list[list[str]]) -> dict[int, list[str]]:
    """The first values of each column that has any."""
    columns = zip_longest(*islice(filter(any, rows), _ROWS_SAMPLED), fillvalue="")
    filled = ([cell for cell in each if not is_nothing(cell) and cell != DITTO] for each in columns)
    return {at: sample for at, sample in enumerate(filled) if sample}


def _looks_like(sample: list[str], meaning: Meaning) -> bool:
    if meaning is Meaning.USERNAME:
        # Many leave out the @. But a list of names may have some usernames in it.
        fitting = [cell for cell in sample if _is_bare_username(cell, meaning)]
        return any(map(cells.is_marked_username, sample)) and 2 * len(fitting) >= len(sample)
    return 2 * sum(bool(_LOOKS[meaning](cell)) for cell in sample) >= len(sample)


def _are_names(sample: list[str]) -> bool:
    # Not numbers, times or e-mail addresses.
    bare = map(cells.without_list_mark, sample)
    names = [cell for cell in bare if re.match(r"@?[^\W\d]", cell) and not _EMAIL.search(cell)]
    return 2 * len(names) >= len(sample)
