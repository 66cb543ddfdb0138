"""Playing a record through the rules, or checking its result if that is all that it has."""

from enum import StrEnum
from typing import TypeVar

from games.in_person.checking import Told, check_scorecard
from games.in_person.scorecard import Scorecard
from games.records.checking.complaints import BadRecord, require
from games.records.checking.referee import Referee
from games.records.format import Record, ResultRecord
from games.refused import Refused
from games.rules.board import Ending
from games.rules.refusals import IllegalMove
from games.rules.roles import Side
from games.rules.state import State
from games.wording.refusals import refusal_text

__all__ = ["BadRecord", "play_record", "score_record"]

_Word = TypeVar("_Word", bound=StrEnum)


def play_record(record: Record) -> State:
    """The state that the record ends in. Raises BadRecord."""
    referee = Referee(record)
    try:
        return referee.play()
    except IllegalMove as error:
        raise BadRecord(referee.place + refusal_text(error)) from None
    except BadRecord as error:
        raise BadRecord(f"{referee.place}{error}") from None


def score_record(record: ResultRecord) -> Scorecard:
    """Raises BadRecord."""
    require(record.started_at <= record.finished_at, "It finished before it started.")
    players = [seat.player for seat in record.seats]
    for player in players:
        require(players.count(player) == 1, f"{player!r} has more than one seat.")
    try:
        return check_scorecard(
            [Told(s.name or s.player, _word("side", Side, s.side), s.role) for s in record.seats],
            winner=_word("winner", Side, record.winner),
            ending=_word("ending", Ending, record.ending),
            named=record.named,
            assassin=record.assassin,
        )
    except Refused as refusal:
        raise BadRecord(str(refusal)) from None


def _word(field: str, words: type[_Word], text: str | None) -> _Word | None:
    require(not text or text in list(words), f"`{field}` is one of: {', '.join(words)}.")
    return words(text) if text else None
