"""The values that a record is made of, and the spellings in which they are read."""

import re
from datetime import UTC, datetime
from typing import Annotated
from unicodedata import normalize

from msgspec import Meta, Struct

from games.rules.deal import MAX_PLAYERS
from games.wording.durations import LONGEST_TURN

LONGEST_SOURCE = 100
_YEARS = range(1970, 2200)
ONE_LINE = r"\A[^\x00-\x1f]*\Z"
# For lists that the rules bound: a few too many get the rules' own, clearer refusal.
FEW = Meta(max_length=2 * MAX_PLAYERS)

Key = Annotated[str, Meta(max_length=200, pattern=ONE_LINE)]
Name = Annotated[str, Meta(max_length=255)]
SourceName = Annotated[str, Meta(max_length=LONGEST_SOURCE, pattern=ONE_LINE)]
TurnSeconds = Annotated[int, Meta(ge=0, le=LONGEST_TURN)]
Count = Annotated[int, Meta(ge=0, le=30_000)]
SeatNumber = Annotated[int, Meta(ge=0, lt=MAX_PLAYERS)]
Seats = Annotated[tuple[SeatNumber, ...], Meta(max_length=MAX_PLAYERS)]


def moment_text(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat().replace("+00:00", "Z")


def read_moment(text: str) -> str:
    """Any ISO 8601 spelling, in the one that is exported. A time with no zone is UTC."""
    try:
        moment = datetime.fromisoformat(text.strip().upper())
    except ValueError:
        raise ValueError(f"{text[:40]!r} is not a time like 2024-03-13T22:31:00Z") from None
    if moment.year not in _YEARS:
        raise ValueError(f"{text[:40]!r} is not between {_YEARS[0]} and {_YEARS[-1]}")
    return moment_text(moment if moment.tzinfo else moment.replace(tzinfo=UTC))


def keyword(text: str) -> str:
    return re.sub(r"[\s-]+", "_", normalize("NFKC", text).strip().casefold())


def filled(field: str, text: str) -> str:
    if not text.strip():
        raise ValueError(f"`{field}` is empty")
    return normalize("NFC", text.strip())


# A misspelt optional field would otherwise be dropped in silence.
class RecordPart(Struct, omit_defaults=True, forbid_unknown_fields=True):
    pass
