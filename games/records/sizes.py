"""How large a game is, and how large a record may be. docs/records.md states the limits."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Count

from games.models import MoveEntry, Notice, Seat
from games.records.format import Record, ResultRecord
from games.rules.claims import MOST_CLAIMS
from games.rules.deal import MAX_PLAYERS

# Ten players can pass the lead 225 times before the bot finds the table deserted once.
MOST_PASSED_LEADS = 500
MOST_REPLACED = 50
# The longest game takes under 1,000 if nobody changes their mind.
MOST_MOVES = 5_000
MOST_NOTICES = 1_000
MOST_DRAWS = 1_000
# Each seat can take back every claim that it may make.
MOST_RECORDED_CLAIMS = 2 * MOST_CLAIMS * MAX_PLAYERS
# Each new leader means working out from the whole history who holds which plot card.
_LEAD_WITH_PLOTS = 10


class Rows(NamedTuple):
    """What a game has in other tables."""

    seats: int
    moves: int
    notices: int


def rows_of(record: Record | ResultRecord) -> Rows:
    if isinstance(record, ResultRecord):
        return Rows(len(record.seats), 0, 0)
    holders = sum(len(seat.holders) for seat in record.seats)
    return Rows(holders, len(record.moves), len(record.notices))


def stored_rows(games: Collection[int]) -> dict[int, Rows]:
    """As their records have them."""
    loaded_games = (Seat.objects.all(), MoveEntry.objects.all(), Notice.objects.all())
    seats, moves, notices = (
        dict(rows.filter(game__in=games).values_list("game").annotate(Count("pk")))
        for rows in loaded_games
    )
    return {
        game: _recorded(Rows(seats.get(game, 0), moves.get(game, 0), notices.get(game, 0)))
        for game in games
    }


def _recorded(rows: Rows) -> Rows:
    """How many of a stored game's rows go into its record.

    One player can change a vote, or leave and return, without end. The game must still import.
    """
    moves = rows.moves if rows.moves <= MOST_MOVES else 0
    return Rows(rows.seats, moves, min(rows.notices, MOST_NOTICES))


def parts_of(record: Record | ResultRecord) -> int:
    """What the work of checking and storing it grows with."""
    if isinstance(record, ResultRecord):
        return len(record.seats)
    entries = (record.proposals, record.claims, record.all_plots_drawn, record.all_plots_played)
    each_lead = _LEAD_WITH_PLOTS if record.options and record.options.plot_cards else 1
    return sum(rows_of(record)) + sum(map(len, entries)) + each_lead * _passed_leads(record)


def excess_of(record: Record) -> str | None:
    """The first limit that it is over, in words."""
    for count, most, what in (
        (sum(len(seat.replaced) for seat in record.seats), MOST_REPLACED, "`replaced` holders"),
        (_passed_leads(record), MOST_PASSED_LEADS, "leaders in `passed_by`"),
        (len(record.moves), MOST_MOVES, "`moves`"),
        (len(record.notices), MOST_NOTICES, "`notices`"),
        (len(record.leader_draws), MOST_DRAWS, "`leader_draws`"),
        (len(record.claims), MOST_RECORDED_CLAIMS, "`claims`"),
    ):
        if count > most:
            return f"It has {count:,} {what}, and a game can have {most:,} at most."
    return None


def _passed_leads(record: Record) -> int:
    return len(record.passed_by) + sum(len(proposal.passed_by) for proposal in record.proposals)
