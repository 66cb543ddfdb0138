"""The text in a stranger's XLSX file, at a cost that its size bounds.

openpyxl builds an object for every style, chart and empty cell, however many a small file claims.
"""

import io
import posixpath
import re
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import NamedTuple
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from games.refused import Refused

LARGEST_UNPACKED = 15_000_000
# XML tags and attributes. A filled cell takes about ten.
MOST_MARKUP = 1_000_000
MOST_SHEETS = 20
# Stands in a cell that is merged with the one above it.
DITTO = "〃"
_DEEPEST, _LONGEST_FOLDER, _MOST_DITTOS = 50, 100, 100_000
_COLUMN = re.compile("[A-Z]{1,3}")
_MERGED = re.compile(r"([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})")
_DAMAGE = (
    BadZipFile,
    zlib.error,
    EOFError,
    RuntimeError,
    expat.ExpatError,
    LookupError,
    ValueError,
)

# By row and column, from 0.
Cells = dict[tuple[int, int], str]
# Called as a tag closes, with the names from the root down to it, its attributes and its text.
_Reader = Callable[[list[str], dict[str, str], str], None]


class Worksheet(NamedTuple):
    name: str
    cells: Cells
    # A date is stored as a number of days. Old Macs count them from 1904, not 1900.
    counts_from_1904: bool


def read_sheets(content: bytes) -> list[Worksheet]:
    """The filled cells of the first visible sheets. Raises Refused."""
    try:
        # On a stack of its own. At a few depths, CPython maps memory anew for each of the parser's
        # million calls, which then take twenty times as long.
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(list[Worksheet], _Workbook(content).sheets()).result()
    except _DAMAGE as error:
        raise Refused("This is not a readable XLSX file. Save it as XLSX or CSV.") from error


class _Workbook:
    def __init__(self, content: bytes) -> None:
        self._zip = ZipFile(io.BytesIO(content))
        self._bytes_left, self._markup_left = LARGEST_UNPACKED, MOST_MARKUP
        self._dittos_left = _MOST_DITTOS

    def sheets(self) -> Iterator[Worksheet]:
        (book,) = self._links("", "officeDocument")[0].values()
        places, shared = self._links(book, "worksheet", "sharedStrings")
        strings = self._strings(*shared.values()) if len(shared) == 1 else []
        sheets, settings = self._all(book, "sheet", "workbookPr")
        from_1904 = any(each.get("date1904") in ("1", "true") for each in settings)
        listed = (each for each in sheets if each["id"] in places)
        visible = (each for each in listed if each.get("state", "visible") == "visible")
        for sheet in islice(visible, MOST_SHEETS):
            yield Worksheet(sheet["name"], self._cells(places[sheet["id"]], strings), from_1904)

    def _links(self, part: str, *kinds: str) -> list[dict[str, str]]:
        """For each kind, the parts that this one points to, by id."""
        folder, name = posixpath.split(part)
        if len(folder) > _LONGEST_FOLDER:
            raise ValueError("every link would repeat this folder")
        (links,) = self._all(posixpath.join(folder, "_rels", f"{name}.rels"), "Relationship")
        return [
            {
                link["Id"]: posixpath.normpath(posixpath.join(folder, link["Target"])).lstrip("/")
                for link in links
                if link["Type"].endswith(f"/{kind}")
            }
            for kind in kinds
        ]

    def _all(self, part: str, *tags: str) -> list[list[dict[str, str]]]:
        """For each tag, the attributes of every element of that name."""
        found: dict[str, list[dict[str, str]]] = {tag: [] for tag in tags}

        def read(path: list[str], attributes: dict[str, str], text: str) -> None:
            if path[-1] in found:
                found[path[-1]].append({_bare(name): value for name, value in attributes.items()})

        self._parse(part, read)
        return list(found.values())

    def _strings(self, part: str) -> list[str]:
        strings, pieces = [], list[str]()

        def read(path: list[str], attributes: dict[str, str], text: str) -> None:
            if _is_text(path):
                pieces.append(text)
            elif path[-1] == "si":
                strings.append("".join(pieces))
                pieces.clear()

        self._parse(part, read)
        return strings

    def _cells(self, part: str, strings: list[str]) -> Cells:
        cells: Cells = {}
        in_row: dict[int, str] = {}
        pieces, row, column = list[str](), -1, -1

        def read(path: list[str], attributes: dict[str, str], text: str) -> None:
            nonlocal row, column
            if path[-1] == "v" or _is_text(path):
                pieces.append(text)
            elif path[-1] == "c":
                column = _column(attributes["r"]) if "r" in attributes else column + 1
                if value := "".join(pieces):
                    in_row[column] = _shown(value, attributes.get("t", "n"), strings)
                pieces.clear()
            elif path[-1] == "row":
                row, column = int(attributes["r"][:9]) - 1 if "r" in attributes else row + 1, -1
                cells.update(((max(row, 0), at), value) for at, value in in_row.items())
                in_row.clear()
            elif path[-1] == "mergeCell" and (merged := _MERGED.fullmatch(attributes["ref"])):
                self._merge_down(cells, _column(merged[1]), int(merged[2]) - 1, int(merged[3]) - 1)

        self._parse(part, read)
        return cells

    def _merge_down(self, cells: Cells, column: int, top: int, bottom: int) -> None:
        if (top, column) in cells:
            below = range(top + 1, bottom + 1)[: self._dittos_left]
            self._dittos_left -= len(below)
            cells.update(((row, column), DITTO) for row in below)

    def _parse(self, part: str, read: _Reader) -> None:
        path, opened = list[str](), list[tuple[dict[str, str], list[str]]]()

        def start(tag: str, attributes: dict[str, str]) -> None:
            if len(path) == _DEEPEST:
                raise ValueError("nested too deeply")
            path.append(_bare(tag))
            opened.append((attributes, []))

        def end(tag: str) -> None:
            attributes, text = opened.pop()
            read(path, attributes, "".join(text))
            path.pop()

        def doctype(*declared: object) -> None:
            raise ValueError("entities could expand without end")

        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.CharacterDataHandler = lambda text: opened[-1][1].append(text)
        parser.StartDoctypeDeclHandler = doctype
        parser.Parse(self._unpacked(part), True)

    def _unpacked(self, part: str) -> bytes:
        """Every reading counts, since many sheets can name one part."""
        entry = self._zip.getinfo(part)
        # zipfile unpacks the other methods without a bound.
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise ValueError("not packed as a workbook is")
        with self._zip.open(entry) as file:
            xml = file.read(self._bytes_left + 1)
        self._bytes_left -= len(xml)
        self._markup_left -= xml.count(b"<") + xml.count(b"=")
        if min(self._bytes_left, self._markup_left) < 0:
            raise Refused("The workbook is too large. Copy what is needed into a new one.")
        return xml


def _bare(name: str) -> str:
    return name.rpartition(":")[2]


def _is_text(path: list[str]) -> bool:
    # rPh holds how a Japanese name is pronounced.
    return path[-1] == "t" and "rPh" not in path


def _column(reference: str) -> int:
    if (letters := _COLUMN.match(reference.upper())) is None:
        raise ValueError("a cell has no column")
    number = 0
    for letter in letters[0]:
        number = 26 * number + ord(letter) - ord("A") + 1
    return number - 1


def _shown(value: str, kind: str, strings: list[str]) -> str:
    if kind == "s":
        return strings[int(value[:9])]
    if kind == "b":
        return str(value == "1")
    # A long id is stored as 5.123456789E9.
    return str(float(value)) if kind == "n" and "E" in value.upper() else value
