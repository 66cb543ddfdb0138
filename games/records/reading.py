"""Reading a file of records. Nothing here touches the database."""

import gzip
import zlib
from collections.abc import Iterator
from typing import IO

import msgspec

from games.records.checking import BadRecord, play_record
from games.records.format import Played, Record, Refusal

MEGABYTE = 2**20
LONGEST_LINE = MEGABYTE
MOST_LINES = 1_000_000
MOST_UNPACKED = 4096 * MEGABYTE
# Records pack about 15 to 1. Small files are not held to this.
MOST_PACKING, _SMALL = 200, 16 * MEGABYTE

# Not strict, so that "3" and 3.0 are read as 3.
_decode = msgspec.json.Decoder(Record, strict=False).decode


class _PastLimit(Exception):
    pass


def read_records(file: IO[bytes]) -> Iterator[Played | Refusal]:
    """For each line that is not blank, the game or why it is refused.

    `file` is open in binary mode, plain or gzipped, and can seek. If it is damaged or past a
    limit, the last item is a refusal that says so.
    """
    number = 0
    try:
        for number, line in enumerate(_lines(file), 1):
            if len(line) > LONGEST_LINE:
                yield Refusal(number, "It is longer than 1 MB. Each game takes a line of its own.")
            elif line.strip() and (outcome := _read_line(number, line)):
                yield outcome
    except _PastLimit as limit:
        yield Refusal(number + 1, f"The file {limit}. The rest was not read.")
    except (gzip.BadGzipFile, EOFError, zlib.error):
        yield Refusal(number + 1, "The gzip file is damaged or cut short. The rest was not read.")


def _lines(file: IO[bytes]) -> Iterator[bytes]:
    """Of a line that is too long, only the start is ever in memory."""
    is_packed = file.read(2) == b"\x1f\x8b"
    file.seek(0)
    stream = gzip.GzipFile(fileobj=file, mode="rb") if is_packed else file
    unpacked, lines, at_start = 0, 0, True
    while piece := stream.readline(LONGEST_LINE + 1):
        unpacked, lines = unpacked + len(piece), lines + at_start
        if lines > MOST_LINES:
            raise _PastLimit(f"has more than {MOST_LINES:,} lines")
        if unpacked > MOST_UNPACKED:
            raise _PastLimit(f"holds more than {MOST_UNPACKED // MEGABYTE:,} MB")
        if unpacked > _SMALL and unpacked > MOST_PACKING * file.tell():
            raise _PastLimit(f"unpacks to more than {MOST_PACKING} times its size")
        if at_start:
            yield piece
        at_start = piece.endswith(b"\n")


def _read_line(number: int, line: bytes) -> Played | Refusal | None:
    try:
        if not (text := line.decode("utf-8-sig").strip()):
            return None
        record = _decode(text)
        return Played(record, play_record(record), number)
    except UnicodeError:
        reason = "It is not UTF-8 text. Save the file as UTF-8."
    except RecursionError:
        reason = "It is nested more deeply than any record."
    except msgspec.ValidationError as error:
        reason = f"It is not a record in format 1: {error}."
    except msgspec.DecodeError as error:
        reason = f"It is not one whole JSON object; each game takes one line. {error}."
    except BadRecord as error:
        reason = str(error)
    # A reason may quote the file, and is shown on terminals.
    return Refusal(number, "".join(each if each.isprintable() else "?" for each in reason[:300]))
