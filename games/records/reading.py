"""Reading a file of records. Nothing here touches the database."""

import gzip
import zlib
from collections.abc import Iterator
from itertools import islice
from typing import IO, NamedTuple

import msgspec

from games.records.checking import BadRecord, play_record, score_record
from games.records.format import Played, Record, Refusal, ResultRecord, Scored
from games.records.sizes import excess_of, parts_of

MEGABYTE = 2**20
LONGEST_LINE = MEGABYTE
# Records pack about 15 to 1. Small files are not held to this.
MOST_PACKING, _SMALL = 200, 16 * MEGABYTE


class _Glance(msgspec.Struct):
    quests: list[msgspec.Raw] | None = None


# Not strict, so that "3" and 3.0 are read as 3.
_decode = msgspec.json.Decoder(Record, strict=False).decode
_decode_result = msgspec.json.Decoder(ResultRecord, strict=False).decode
_glance = msgspec.json.Decoder(_Glance).decode


class FileLimits(NamedTuple):
    lines: int
    unpacked: int
    # Of all its records, refused ones too: see games.records.sizes.parts_of.
    parts: int


SITE_LIMITS = FileLimits(lines=1_000_000, unpacked=4096 * MEGABYTE, parts=100_000_000)


class Bookmark(NamedTuple):
    """How far a file has been read."""

    line: int = 0
    parts: int = 0
    # The file was damaged there, or past a limit.
    is_end: bool = False


class _PastLimit(Exception):
    pass


def read_records(
    file: IO[bytes], limits: FileLimits = SITE_LIMITS
) -> Iterator[Played | Scored | Refusal]:
    """For each line that is not blank, the game or why it is refused.

    `file` is open in binary mode, plain or gzipped, and can seek. If it is damaged or past a
    limit, the last item is a refusal that says so.
    """
    for outcome, _bookmark in read_on(file, limits, Bookmark()):
        yield outcome


def read_on(
    file: IO[bytes], limits: FileLimits, after: Bookmark
) -> Iterator[tuple[Played | Scored | Refusal, Bookmark]]:
    if after.is_end:
        return
    number, parts = after.line, after.parts
    try:
        for line in islice(_lines(file, limits), after.line, None):
            try:
                if record := _record_in(line):
                    if (parts := parts + parts_of(record)) > limits.parts:
                        what = (
                            "seats, proposals, passed leads, plot cards, claims, moves and notices"
                        )
                        raise _PastLimit(f"has more than {limits.parts:,} {what}")
                    yield _checked(record, number + 1), Bookmark(number + 1, parts)
            except BadRecord as error:
                # A reason may quote the file, and is shown on terminals.
                shown = (each if each.isprintable() else "?" for each in str(error)[:300])
                yield Refusal(number + 1, "".join(shown)), Bookmark(number + 1, parts)
            number += 1
    except _PastLimit as limit:
        reason = f"The file {limit}. The rest was not read."
        yield Refusal(number + 1, reason, is_last=True), Bookmark(is_end=True)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        reason = "The gzip file is damaged or cut short. The rest was not read."
        yield Refusal(number + 1, reason), Bookmark(is_end=True)


def _checked(record: Record | ResultRecord, line: int) -> Played | Scored:
    if isinstance(record, ResultRecord):
        return Scored(record, score_record(record), line)
    return Played(record, play_record(record), line)


def _lines(file: IO[bytes], limits: FileLimits) -> Iterator[bytes]:
    """Of a line that is too long, only the start is ever in memory."""
    is_packed = file.read(2) == b"\x1f\x8b"
    file.seek(0)
    stream = gzip.GzipFile(fileobj=file, mode="rb") if is_packed else file
    unpacked, lines, at_start = 0, 0, True
    while piece := stream.readline(LONGEST_LINE + 1):
        unpacked, lines = unpacked + len(piece), lines + at_start
        if lines > limits.lines:
            raise _PastLimit(f"has more than {limits.lines:,} lines")
        if unpacked > limits.unpacked:
            raise _PastLimit(f"holds more than {limits.unpacked // MEGABYTE:,} MB")
        if unpacked > _SMALL and unpacked > MOST_PACKING * file.tell():
            raise _PastLimit(f"unpacks to more than {MOST_PACKING} times its size")
        if at_start:
            yield piece
        at_start = piece.endswith(b"\n")


def _record_in(line: bytes) -> Record | ResultRecord | None:
    """None for a blank line. Raises BadRecord."""
    if len(line) > LONGEST_LINE:
        raise BadRecord("It is longer than 1 MB. Each game takes a line of its own.")
    kind = "a record in format 1"
    try:
        if not (text := line.strip() and line.decode("utf-8-sig").strip()):
            return None
        if _glance(text).quests is None:
            kind += " (without `quests`, it has only a result)"
            return _decode_result(text)
        record = _decode(text)
    except UnicodeError:
        reason = "It is not UTF-8 text. Save the file as UTF-8."
    except RecursionError:
        reason = "It is nested more deeply than any record."
    except msgspec.ValidationError as error:
        reason = f"It is not {kind}: {error}."
    except msgspec.DecodeError as error:
        reason = f"It is not one whole JSON object; each game takes one line. {error}."
    else:
        if not (reason := excess_of(record) or ""):
            return record
    raise BadRecord(reason)
