"""Taking a backup apart, a row at a time. Release 0.1.0 wrote lines of any length."""

import gzip
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from typing import IO

import msgspec

from avalon_site.backups.format import FORMAT, LONGEST_ROW, CannotRestore, Heading, cause_of

DEEPEST = 40
LONGEST_HEADING = 2**20
_CHUNK = 2**20
_CUT_SHORT = "This backup is cut short: it was not written, or not copied, to its end."


def _nested(depth: int) -> bytes:
    """A pattern for what lies between two JSON brackets."""
    deeper = rb"|[\[{]%b[\]}]" % _nested(depth - 1) if depth else b""
    # (?!) never matches. Before Python 3.11.5, *+ needs it to undo a repeat that failed halfway.
    return rb'(?:[^\[\]{}"]++|"[^"\\]*+(?:\\.[^"\\]*+|(?!))*+"%b|(?!))*+' % deeper


# A line's opening, the end mark or, with neither, the end of the file.
_LINE = re.compile(rb'\s*+(?:{"table": ?"(\w{1,99})", ?"rows": ?\[|{"end": ?({[^}]{,99999}})}|\Z)')
# A row, and whether another follows in its line.
_ROW = re.compile(rb" ?(\[%b\])(?:(,)|\]})" % _nested(DEEPEST))


class BackupReader:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = gzip.GzipFile(mode="rb", fileobj=file)
        self._buffer, self._at = bytearray(), 0
        try:
            self.heading = msgspec.json.decode(self._file.readline(LONGEST_HEADING), type=Heading)
            is_ours = self.heading.format == FORMAT
        except EOFError:
            raise CannotRestore(_CUT_SHORT) from None
        except (OSError, zlib.error, ValueError, RecursionError):
            is_ours = False
        if not is_ours:
            raise CannotRestore("This is not a file as `avalon backup` wrote it.")

    def lines(self) -> Iterator[tuple[str, Iterator[bytes]]]:
        """Each line's table and rows. Ends without an error only if the file is whole."""
        counts: Counter[str] = Counter()
        while True:
            name, end = self._next_line()
            if not name:
                break
            if (table := name.decode()) not in self.heading.columns:
                raise damaged(f"its heading has no table {table}")
            yield table, self._rows(table, counts)
        if end:
            self._check_end(end, counts)
        # Release 0.1.0 wrote this table, which is never empty, after all but the log-in records.
        elif self.heading.migrations is not None or not counts["django_content_type"]:
            raise CannotRestore(_CUT_SHORT)

    def _next_line(self) -> tuple[bytes | None, bytes | None]:
        """The name of its table, or the end mark's counts. At the end of the file, neither."""
        if len(self._buffer) - self._at < _CHUNK:
            self._read_more()
        found = _LINE.match(self._buffer, self._at)
        if not found or (not found.lastindex and self._read_more()):
            raise damaged("a line is neither rows nor the end mark")
        self._at = found.end()
        return found[1], found[2]

    def _rows(self, table: str, counts: Counter[str]) -> Iterator[bytes]:
        has_more = True
        while has_more:
            row, has_more = self._next_row(table)
            counts[table] += 1
            yield row

    def _check_end(self, end: bytes, counts: Counter[str]) -> None:
        try:
            stated = Counter(msgspec.json.decode(end, type=dict[str, int]))
        except ValueError:
            raise damaged("its end mark is malformed") from None
        for table in self.heading.columns:
            if counts[table] != stated[table]:
                raise damaged(f"it has {counts[table]} of the {stated[table]} rows of {table}")
        if any(self._next_line()):
            raise damaged("it goes on after its end mark")

    def _next_row(self, table: str) -> tuple[bytes, bool]:
        while not (found := _ROW.match(self._buffer, self._at)):
            waiting = len(self._buffer) - self._at
            # The margin is for what stands around a row.
            if waiting > LONGEST_ROW + 8 or self._buffer.find(b"\n", self._at) >= 0:
                raise damaged(f"a row of {table} is malformed, too long or nested too deeply")
            if not self._read_more(min(waiting, LONGEST_ROW - waiting)):
                raise CannotRestore(_CUT_SHORT)
        self._at = found.end()
        return found[1], bool(found[2])

    def _read_more(self, wanted: int = 0) -> bool:
        del self._buffer[: self._at]
        self._at, before = 0, len(self._buffer)
        try:
            for _ in range(max(1, wanted // _CHUNK)):
                self._buffer += self._file.read(_CHUNK)
        except EOFError:
            raise CannotRestore(_CUT_SHORT) from None
        except (gzip.BadGzipFile, zlib.error):
            raise damaged("it does not unpack") from None
        except OSError as error:
            raise CannotRestore(f"Cannot read the backup: {cause_of(error)}.") from None
        return len(self._buffer) > before


def damaged(fault: str) -> CannotRestore:
    return CannotRestore(f"This backup is damaged: {fault}.")
