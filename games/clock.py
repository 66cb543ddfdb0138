"""When a step ends. Only what the whole table knows goes into a deadline."""

from datetime import datetime, timedelta

from games.models import Seat
from games.sleep import Night, night_of
from games.table import Table

WAKING_TIME_OWED = timedelta(hours=4)
# The same for every role and choice, so that a computer's timing tells nothing.
COMPUTER_DELAY = timedelta(seconds=2)


def step_length(table: Table) -> timedelta:
    length = table.setup.step_length(table.board.phase)
    return length / 2 if table.board.overtime else length


def needs_starting(table: Table) -> bool:
    return table.is_playing and not table.is_paused and table.game.deadline is None


def deadline_from(table: Table, start: datetime) -> datetime:
    return max(start + step_length(table), earliest_fair_end(table, start))


def earliest_fair_end(table: Table, start: datetime) -> datetime:
    """When everyone who might be awaited has had their waking hours."""
    owed = min(step_length(table), WAKING_TIME_OWED)
    seats = table.seats
    nights = {night_at(table, seats[position]) for position in table.board.might_be_awaited}
    return max((night.after_waking(start, owed) for night in nights if night), default=start)


def night_at(table: Table, seat: Seat | None) -> Night | None:
    """A seat's night, or with no seat the group's. People in a fast game are awake."""
    if not table.setup.is_slow or (seat and seat.player.is_computer):
        return None
    return night_of(seat.player if seat else None, table.game.group)


def sleeps_at(table: Table, seat: Seat | None, moment: datetime) -> bool:
    night = night_at(table, seat)
    return night is not None and night.covers(moment)


def start(table: Table, now: datetime, *, promised: datetime | None = None) -> None:
    """Start the step's clock, never to end before the time that its message `promised`."""
    game = table.game
    game.clock_started_at, game.expires_at = now, None
    game.deadline = max(deadline_from(table, now), promised or now)
    if len(table.people) < len(table.seats):
        game.computers_move_at = now + COMPUTER_DELAY
    table.touch()


def reminder_time(table: Table, seat: Seat | None) -> datetime:
    """Halfway through the waking time that the step gives this seat."""
    started, deadline = table.game.clock_started_at, table.game.deadline
    assert started is not None
    assert deadline is not None
    night = night_at(table, seat)
    if night is None:
        return started + (deadline - started) / 2
    halfway = night.after_waking(started, night.waking_time(started, deadline) / 2)
    return night.after_waking(halfway, timedelta())
