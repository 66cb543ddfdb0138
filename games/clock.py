"""When a step ends. Only what the whole table knows goes into a deadline."""

from datetime import datetime, timedelta
from random import Random, SystemRandom

from games.models import Seat
from games.rules.board import Phase
from games.sleep import Night, night_of
from games.table import Table

WAKING_TIME_OWED = timedelta(hours=4)
# The same for every role and choice, so that a computer's timing tells nothing.
COMPUTER_DELAY = timedelta(seconds=2)
LONGEST_PONDER = timedelta(minutes=5)
SHORTEST_KEEP = timedelta(minutes=5)
LONGEST_KEEP = timedelta(days=1)

chance: Random = SystemRandom()


def step_length(table: Table) -> timedelta:
    length = table.setup.step_length(table.board.phase)
    return length / 2 if table.board.overtime else length


def needs_starting(table: Table) -> bool:
    return table.is_playing and not table.is_paused and table.game.deadline is None


def deadline_from(table: Table, start: datetime, length: timedelta | None = None) -> datetime:
    length = length or _time_to_give(table)
    return max(start + length, earliest_fair_end(table, start, length))


def earliest_fair_end(table: Table, start: datetime, length: timedelta | None = None) -> datetime:
    """When everyone who might be awaited has had their waking hours."""
    owed = min(length or _time_to_give(table), step_length(table), WAKING_TIME_OWED)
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


def anyone_sleeps(table: Table, moment: datetime) -> bool:
    """Whether it is night for the group, or for one of the people at the table."""
    present = (seat for seat in table.people if not seat.is_given_up)
    return any(sleeps_at(table, seat, moment) for seat in (None, *present))


def fair_time_to_return(table: Table, seat: Seat, now: datetime) -> datetime:
    """When someone whose seat is offered now has had a turn, and waking hours, to come back."""
    wait = min(max(timedelta(seconds=table.setup.turn_seconds), SHORTEST_KEEP), LONGEST_KEEP)
    night = night_at(table, seat)
    awake = night.after_waking(now, min(wait, WAKING_TIME_OWED)) if night else now
    return max(now + wait, awake)


def start(table: Table, now: datetime, *, promised: datetime | None = None) -> None:
    """Start the step's clock, never to end before the time that its message `promised`."""
    game = table.game
    game.clock_started_at, game.expires_at = now, None
    game.deadline = max(deadline_from(table, now), promised or now)
    if len(table.people) < len(table.seats):
        game.computers_move_at = now + _computer_delay(table)
    table.touch()


def hold(table: Table, now: datetime, *, generously: bool = False) -> None:
    """Stop the clock until the step is posted again.

    Nobody knows how long its message was out of reach, so the first hold gives a whole turn back.
    Later ones give only what was left, or deleting messages would stall a game for ever.
    """
    game = table.game
    left = game.time_left
    if game.deadline:
        least = step_length(table) if generously or left is None else timedelta(seconds=1)
        left = max(game.deadline - now, least)
    table.stop_clock(now)
    game.time_left = left
    table.announce()


def _time_to_give(table: Table) -> timedelta:
    return table.game.time_left or step_length(table)


def _computer_delay(table: Table) -> timedelta:
    if table.board.phase is not Phase.ASSASSIN or len(table.people) < 2:
        return COMPUTER_DELAY
    # A person would stop to confer, so an instant strike would mark the assassin out.
    return COMPUTER_DELAY + min(step_length(table) / 2, LONGEST_PONDER) * chance.random()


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
