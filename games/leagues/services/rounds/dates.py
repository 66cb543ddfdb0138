"""A round's dates: whether they make sense together, and within its season."""

from datetime import datetime, timedelta

from django.utils import timezone

from games.leagues.models import UNPUBLISHED, Round, RoundState, Season, Venue
from games.refused import Refused

SHORTEST_CHECK_IN = timedelta(minutes=15)
_SHORTEST_ROUND = timedelta(minutes=30)
# People wait about this long in a pub to hear where they sit.
_PATIENCE = timedelta(minutes=15)


def require_future(round: Round) -> None:
    if round.closes_at <= timezone.now():
        raise Refused("The round’s closing date has passed. Give it a later one.")


def require_in_order(round: Round) -> None:
    require_future(round)
    if round.meets_in_person and not (round.place and round.meets_at):
        raise Refused("Say where and when the tables in person meet.")
    if round.meets_at and round.meets_at >= round.closes_at:
        raise Refused("The round would close before its tables meet.")
    if round.meets_at and not round.season.covers(round.meets_at):
        raise Refused(
            "The tables would meet outside the season’s dates, so no result could be entered. "
            "See Rules for its dates."
        )
    now = timezone.now()
    opens_at = max(round.opens_at or now, now)
    if round.state == RoundState.SCHEDULED and opens_at >= (round.meets_at or round.closes_at):
        raise Refused("Check-in must open before the round is played.")
    if round.draws_at is None or round.state not in UNPUBLISHED:
        return
    if round.draws_at <= now:
        raise Refused("The time of the draw has passed. Give it a later one.")
    if round.state == RoundState.SCHEDULED and round.draws_at < opens_at + SHORTEST_CHECK_IN:
        raise Refused("Leave at least 15 minutes for check-in before the draw.")
    if round.meets_at and round.draws_at > round.meets_at:
        raise Refused("The tables must be drawn by the time that they meet.")
    if round.draws_at > round.closes_at - _SHORTEST_ROUND:
        raise Refused("Leave at least 30 minutes between the draw and the round’s close.")


def starts_at(round: Round) -> datetime:
    return round.meets_at or round.draws_at or round.opens_at or round.closes_at


def is_after_the_season(round: Round) -> bool:
    ends_at = round.season.ends_at
    return ends_at is not None and starts_at(round) >= ends_at


def next_round(season: Season) -> Round | None:
    """The first of those whose check-in has yet to open."""
    scheduled = season.rounds.filter(state=RoundState.SCHEDULED).order_by("opens_at")
    round = scheduled.first()
    return None if round is None or will_not_be_played(round) else round


def will_not_be_played(round: Round) -> bool:
    has_final = round.season.rounds.filter(is_final=True).exclude(pk=round.pk).exists()
    return has_final or round.season.is_closed or is_after_the_season(round)


def latest_draw(round: Round) -> datetime:
    """After this, a draw would come too late for those who are in it."""
    limits = [round.closes_at]
    if round.meets_at:
        limits.append(round.meets_at + _PATIENCE)
    if round.draws_at and round.venue != Venue.IN_PERSON:
        # Time to keep the seats in full, or else half of the time that the round was to have.
        needed = timedelta(seconds=2 * round.hold_seconds)
        limits.append(round.closes_at - min(needed, (round.closes_at - round.draws_at) / 2))
    return min(limits)
