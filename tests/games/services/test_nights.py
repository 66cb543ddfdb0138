from datetime import UTC, datetime, time, timedelta

import pytest

from games.models import Group, Player
from games.refused import Refused
from games.services.people.nights import Night, night_of, zone_named
from games.services.people.preferences import NO_NIGHT, parse_night, parse_zone

BERLIN = Night(zone_named("Europe/Berlin"), time(23), time(8))


def utc(month, day, hour):
    return datetime(2027, month, day, hour, tzinfo=UTC)


@pytest.mark.parametrize(
    ("start", "end"),
    [
        (utc(1, 10, 9), utc(1, 10, 13)),
        (utc(1, 10, 21), utc(1, 11, 10)),
        (utc(1, 11, 2), utc(1, 11, 11)),
        # The clocks go forward, and then back, during the night.
        (utc(3, 27, 21), utc(3, 28, 9)),
        (utc(10, 30, 20), utc(10, 31, 10)),
    ],
)
def test_four_waking_hours_skip_the_night(start, end):
    assert BERLIN.after_waking(start, timedelta(hours=4)) == end
    assert BERLIN.waking_time(start, end) == timedelta(hours=4)


def test_a_night_may_start_after_midnight():
    owl = Night(zone_named("UTC-03:30"), time(2), time(10))
    assert [owl.covers(utc(1, 10, hour)) for hour in (5, 6, 13, 14)] == [False, True, True, False]


def test_a_players_own_choices_come_before_the_groups():
    group = Group(time_zone="Europe/Berlin", night_starts=time(22), night_ends=time(7))
    assert night_of(Player(), Group()) is None
    assert night_of(Player(time_zone="UTC"), group) == Night(zone_named("UTC"), time(22), time(7))
    assert night_of(Player(night_starts=time(0), night_ends=time(0)), group) is None


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        (" europe/berlin ", "Europe/Berlin"),
        ("New  York", "America/New_York"),
        ("UTC + 3", "UTC+03:00"),
        ("gmt-5", "UTC-05:00"),
        ("+5:30", "UTC+05:30"),
        ("utc", "UTC"),
        ("São Paulo", "America/Sao_Paulo"),
        ("Brasília", "America/Sao_Paulo"),
    ],
)
def test_zones_read_as_people_type_them(typed, zone):
    assert parse_zone(typed) == zone


@pytest.mark.parametrize(
    "typed", ["23:00-08:00", "23-8", "23 to 8", "11pm – 8 AM", "23.00 - 8.00", "23 8", "2300-0800"]
)
def test_nights_read_as_people_type_them(typed):
    assert parse_night(typed) == (time(23), time(8))


def test_bad_zones_and_nights_name_their_cause():
    assert parse_night("Off") == NO_NIGHT
    for parse, typed, cause in [
        (parse_zone, "../etc", "do not know"),
        (parse_zone, "UTC+25", "do not know"),
        (parse_night, "25-8", "cannot read"),
        (parse_night, "23:70-8", "cannot read"),
        (parse_night, "11-8", "24-hour clock"),
    ]:
        with pytest.raises(Refused, match=cause):
            parse(typed)
