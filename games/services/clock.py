"""When a step ends. Only what everyone knows goes into a deadline."""

from datetime import datetime, timedelta
from random import Random, SystemRandom

from games.models import Seat
from games.models.loaded_game import LoadedGame
from games.rules.board import Phase
from games.services.people.nights import Night, night_of

WAKING_TIME_OWED = timedelta(hours=4)
# The same for every role and choice, so that a computer's timing tells nothing.
COMPUTER_DELAY = timedelta(seconds=2)
LONGEST_PONDER = timedelta(minutes=5)
SHORTEST_KEEP = timedelta(minutes=5)
LONGEST_KEEP = timedelta(days=1)

chance: Random = SystemRandom()


def step_length(loaded: LoadedGame) -> timedelta:
    return _whole_turn(loaded) / 2 if loaded.board.overtime else _whole_turn(loaded)


def _whole_turn(loaded: LoadedGame) -> timedelta:
    return loaded.setup.step_length(loaded.board.phase)


def needs_starting(loaded: LoadedGame) -> bool:
    is_stopped = loaded.is_playing and not loaded.is_paused and loaded.game.deadline is None
    return is_stopped and not loaded.setup.is_lesson


def deadline_from(loaded: LoadedGame, start: datetime, length: timedelta | None = None) -> datetime:
    length = length or _time_to_give(loaded)
    return max(start + length, earliest_fair_end(loaded, start, length))


def earliest_fair_end(
    loaded: LoadedGame, start: datetime, length: timedelta | None = None
) -> datetime:
    """When everyone who might be awaited has had their waking hours."""
    owed = min(length or _time_to_give(loaded), _whole_turn(loaded), WAKING_TIME_OWED)
    seats = loaded.seats
    nights = {night_at(loaded, seats[position]) for position in loaded.board.might_be_awaited}
    return max((night.after_waking(start, owed) for night in nights if night), default=start)


def night_at(loaded: LoadedGame, seat: Seat | None) -> Night | None:
    """A seat's night, or with no seat the group's. People in a fast game are awake."""
    if not loaded.setup.is_slow or (seat and seat.player.is_computer):
        return None
    return night_of(seat.player if seat else None, loaded.game.group)


def sleeps_at(loaded: LoadedGame, seat: Seat | None, moment: datetime) -> bool:
    night = night_at(loaded, seat)
    return night is not None and night.covers(moment)


def anyone_sleeps(loaded: LoadedGame, moment: datetime) -> bool:
    """Whether it is night for the group, or for one of the people in the game."""
    present = (seat for seat in loaded.people if not seat.is_given_up)
    return any(sleeps_at(loaded, seat, moment) for seat in (None, *present))


def fair_time_to_return(loaded: LoadedGame, seat: Seat, now: datetime) -> datetime:
    """When someone whose seat is offered now has had a turn, and waking hours, to come back."""
    wait = min(max(timedelta(seconds=loaded.setup.turn_seconds), SHORTEST_KEEP), LONGEST_KEEP)
    night = night_at(loaded, seat)
    awake = night.after_waking(now, min(wait, WAKING_TIME_OWED)) if night else now
    return max(now + wait, awake)


def start(loaded: LoadedGame, now: datetime, *, promised: datetime | None = None) -> None:
    """Start the step's clock, never to end before the time that its message `promised`."""
    game = loaded.game
    game.clock_started_at, game.expires_at = now, None
    game.deadline = max(deadline_from(loaded, now), promised or now)
    _ask_computers(loaded, now)
    loaded.touch()


def go_on_in_pause(loaded: LoadedGame, now: datetime) -> None:
    """A paused group's moves still count, so its computers must not hold it up."""
    is_attended = loaded.game.paused and not (loaded.board.deserted or loaded.is_solo)
    if is_attended and loaded.game.computers_move_at is None:
        _ask_computers(loaded, now)


def begin_step(loaded: LoadedGame, now: datetime) -> None:
    """What computers alone do with plot cards needs no message, and is told with the next step."""
    if _is_for_computers(loaded) and not loaded.board.deserted:
        _ask_computers(loaded, now)


def is_passing(loaded: LoadedGame) -> bool:
    game = loaded.game
    is_unposted = game.computers_move_at is not None and game.clock_started_at is None
    return is_unposted and loaded.is_playing and _is_for_computers(loaded)


def _is_for_computers(loaded: LoadedGame) -> bool:
    board, seats = loaded.board, loaded.seats
    if not (board.asked or board.is_first_vote):
        return False
    return all(seats[position].player.is_computer for position in board.publicly_awaited)


def _ask_computers(loaded: LoadedGame, now: datetime) -> None:
    """Whether one of them is awaited may be secret, so it makes no difference here."""
    if loaded.has_computers:
        loaded.game.computers_move_at = now + _computer_delay(loaded)


def hold(loaded: LoadedGame, now: datetime, *, generously: bool = False) -> None:
    """Stop the clock until the step is posted again.

    Nobody knows how long its message was out of reach, so the first hold gives a whole turn back.
    Later ones give only what was left, or deleting messages would stall a game for ever.
    """
    game = loaded.game
    left = game.time_left
    if game.deadline:
        least = step_length(loaded) if generously or left is None else timedelta(seconds=1)
        left = max(game.deadline - now, least)
    loaded.stop_clock(now)
    game.time_left = left
    loaded.announce()


def start_over(loaded: LoadedGame, now: datetime) -> None:
    """The step gets a whole turn when it is next delivered, even in extra time."""
    loaded.stop_clock(now)
    if loaded.board.overtime:
        loaded.game.time_left = _whole_turn(loaded)


def _time_to_give(loaded: LoadedGame) -> timedelta:
    return loaded.game.time_left or step_length(loaded)


def _computer_delay(loaded: LoadedGame) -> timedelta:
    if loaded.board.phase is not Phase.ASSASSIN or len(loaded.people) < 2:
        return COMPUTER_DELAY
    # A person would stop to confer, so an instant strike would mark the assassin out.
    return COMPUTER_DELAY + min(step_length(loaded) / 2, LONGEST_PONDER) * chance.random()


def reminder_time(loaded: LoadedGame, seat: Seat | None) -> datetime:
    """Halfway through the waking time that the step gives this seat."""
    started, deadline = loaded.game.clock_started_at, loaded.game.deadline
    assert started is not None
    assert deadline is not None
    night = night_at(loaded, seat)
    if night is None:
        return started + (deadline - started) / 2
    halfway = night.after_waking(started, night.waking_time(started, deadline) / 2)
    return night.after_waking(halfway, timedelta())
