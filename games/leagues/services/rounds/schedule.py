"""A season's rounds, made all at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo

from django.utils import timezone

from games.jobs.long_writes import turn
from games.leagues.models import UNPUBLISHED, News, NewsKind, Round, RoundState, Season, Venue
from games.leagues.services.locks import lock_open_season
from games.leagues.services.rounds import dates, lifecycle
from games.refused import Refused


@dataclass(frozen=True, kw_only=True)
class Timetable:
    # When the first round's online tables open, or its tables in person meet.
    first: datetime
    every: timedelta
    # One for each round.
    venues: Sequence[Venue]
    # How long before its draw.
    check_in: timedelta
    # How long before they meet that tables in person are drawn.
    notice: timedelta
    # None for until the next round starts.
    lasts: timedelta | None
    place: str
    table_size: int
    turn_seconds: int
    hold_seconds: int


def rounds_by(timetable: Timetable, season: Season) -> list[Round]:
    """Not stored. Each starts at the same time on the league's clocks."""
    zone, rounds = season.league.zone, []
    last = season.rounds.last()
    for index, venue in enumerate(timetable.venues):
        starts = _moved(timetable.first, index * timetable.every, zone)
        meets = venue != Venue.ONLINE
        draws_at = _moved(starts, -timetable.notice, zone) if meets else starts
        rounds.append(
            Round(
                season=season,
                number=(last.number if last else 0) + index + 1,
                venue=venue,
                place=timetable.place if meets else "",
                meets_at=starts if meets else None,
                opens_at=max(_moved(draws_at, -timetable.check_in, zone), timezone.now()),
                draws_at=draws_at,
                closes_at=_moved(starts, timetable.lasts or timetable.every, zone),
                table_size=timetable.table_size,
                turn_seconds=timetable.turn_seconds,
                hold_seconds=timetable.hold_seconds,
            )
        )
    return rounds


@turn()
def schedule(timetable: Timetable, season: Season) -> list[Round]:
    lock_open_season(season)
    taken = {dates.starts_at(round): round for round in season.rounds.filter(state__in=UNPUBLISHED)}
    rounds = rounds_by(timetable, season)
    for round in rounds:
        try:
            _require_free(round, taken)
            lifecycle.add_round(round, RoundState.SCHEDULED)
        except Refused as refusal:
            raise Refused(f"{round}: {refusal}") from refusal
    News.objects.create(kind=NewsKind.SEASON, season=season)
    return rounds


def _require_free(round: Round, taken: dict[datetime, Round]) -> None:
    starts = dates.starts_at(round)
    if other := taken.get(starts):
        raise Refused(f"{other} is already scheduled for that time.")
    if starts < round.season.starts_at:
        raise Refused("It would be played before the season starts. See Rules for its dates.")
    if dates.is_after_the_season(round):
        raise Refused("It would be played after the season ends. See Rules for its dates.")


def _moved(moment: datetime, by: timedelta, zone: tzinfo) -> datetime:
    """Whole days go by the clock on the wall, and hours as they pass."""
    is_in_days = not by % timedelta(days=1)
    return (moment.astimezone(zone if is_in_days else UTC) + by).astimezone(UTC)
