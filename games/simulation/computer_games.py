"""Games that computers play among themselves, as records."""

import hashlib
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import partial

import msgspec

from games.inference.computer import choose_claim, choose_move
from games.inference.level import Level
from games.records.describing import describe
from games.records.format import Record, SeatRecord
from games.rules.deal import Options
from games.rules.state import State
from games.simulation.self_play import play_game

# It keeps their ids and players apart from everyone else's.
SOURCE = "self-play"
# Never the real time, or the same game made twice would not be the same record.
_FIRST_PLAYED = datetime(2026, 1, 1, tzinfo=UTC)


def computer_games(
    deck: tuple[str, ...], options: Options, level: Level, *, seed: int, count: int
) -> Iterator[Record]:
    choose, speak = partial(choose_move, level=level), partial(choose_claim, level=level)
    for number in range(count):
        state = play_game(deck, options, f"{seed} {number}", good=choose, evil=choose, speak=speak)
        at = _FIRST_PLAYED + timedelta(seconds=number)
        record_id = f"{level}-{seed}-{number + 1}-{_digest(state)}"
        record = describe(state, id=record_id, started=at, finished=at, seats=_seats(state, level))
        record.source, record.computer_level = SOURCE, level
        yield record


def _digest(state: State) -> str:
    """A seed gives another game with another deck, other options or newer weights."""
    return hashlib.sha256(msgspec.json.encode(state)).hexdigest()[:12]


def _seats(state: State, level: Level) -> tuple[SeatRecord, ...]:
    return tuple(
        SeatRecord(f"{level}-{number}", f"{level.title()} {number}", computer=True, role=role)
        for number, role in enumerate(state.deal.roles, 1)
    )
