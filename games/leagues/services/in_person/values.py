"""A result as somebody tells it, whether by the form or in a sheet."""

from collections.abc import Iterable
from datetime import date

from django.utils import timezone
from msgspec import Struct

from games.in_person.scorecard import Scorecard, scorecard_of
from games.leagues.models import Result
from games.rules.board import Ending
from games.rules.roles import Side


class Attendee(Struct, frozen=True, omit_defaults=True):
    # A player's key, or the name of a new guest, who is made when the result is stored.
    player: int | str
    side: Side | None = None
    role: str | None = None


class InPersonResult(Struct, frozen=True, omit_defaults=True):
    # In the league's time zone.
    day: date
    attendees: tuple[Attendee, ...]
    winner: Side | None = None
    ending: Ending | None = None
    # These count from 0 in `attendees`.
    named: tuple[int, ...] = ()
    assassin: int | None = None


def told_of(result: Result) -> InPersonResult:
    """A stored result in person, read back."""
    card = scorecard_of(result.game)
    assert card is not None
    seated = result.game.seats.order_by("position").values_list("player", flat=True)
    return as_told(timezone.localdate(result.started_at, result.season.league.zone), seated, card)


def as_told(day: date, players: Iterable[int | str], card: Scorecard) -> InPersonResult:
    attendees = tuple(map(Attendee, players, card.sides, card.roles))
    return InPersonResult(day, attendees, card.winner, card.ending, card.named, card.assassin)
