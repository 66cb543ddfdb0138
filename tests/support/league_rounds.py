"""Shorthand for rounds that meet in person, and for rounds that run by themselves."""

from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.utils import timezone

from games.leagues.models import Venue
from games.leagues.services.in_person.storing import store_result
from games.leagues.services.in_person.values import Attendee, InPersonResult
from games.leagues.services.people.guests import make_guests
from games.leagues.services.people.typed import Typed
from games.leagues.services.results.rescoring import rescore
from games.leagues.services.rounds import lifecycle, schedule
from games.leagues.services.rounds.deadlines import sweep_rounds
from games.rules.deal import build_deck
from games.rules.roles import ROLES, Side

HOUR, DAY = timedelta(hours=1), timedelta(days=1)


@pytest.fixture
def clock():
    with time_machine.travel(datetime(2026, 3, 2, 12, tzinfo=UTC), tick=True) as traveller:
        yield traveller


def sweep_at(clock, moment):
    clock.move_to(moment)
    sweep_rounds()


def at_the_pub(venue=Venue.IN_PERSON):
    return {"venue": venue, "place": "The Crown", "meets_at": timezone.now() + HOUR}


def guests(club, *names):
    return make_guests(club.league, list(map(Typed, names)))


def published_for(club, people, **settings):
    """With the players that its organiser chose."""
    round = club.round(club.people[:1], **settings)
    lifecycle.set_players(round, people)
    lifecycle.draw(round)
    lifecycle.publish(round)
    sweep_rounds()
    return round


def drawn_for(table):
    return [check_in.player for check_in in table.check_ins.all()]


def good_wins(people):
    """The last of them were Evil."""
    evil = sum(ROLES[role].side is Side.EVIL for role in build_deck(len(people), None))
    sides = [Side.GOOD] * (len(people) - evil) + [Side.EVIL] * evil
    attendees = tuple(Attendee(each.pk, side) for each, side in zip(people, sides, strict=True))
    return InPersonResult(timezone.localdate(), attendees, Side.GOOD)


def type_in(club, table, people=None):
    told = good_wins(people or drawn_for(table))
    result = store_result(club.season, told, by=club.user, table=table, sure=True)
    rescore(club.league.pk)
    return result


def weekly(season, *venues, **changes):
    """From three days on, with two days of check-in."""
    timetable = {
        "first": timezone.now() + 3 * DAY,
        "every": 7 * DAY,
        "venues": venues,
        "check_in": 2 * DAY,
        "notice": HOUR,
        "lasts": None,
        "place": "The Crown",
        "table_size": 5,
        "turn_seconds": 3600,
        "hold_seconds": 86400,
    }
    return schedule.schedule(schedule.Timetable(**timetable | changes), season)


def scores(club):
    return {player: row.score for player, row in club.standings.items()}
