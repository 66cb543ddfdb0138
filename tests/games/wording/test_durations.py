import pytest

from games.refused import Refused
from games.wording.durations import duration_text, parse_turn


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        ("90s", 90),
        ("5 min", 300),
        ("2H", 7200),
        ("1h30m", 5400),
        ("1h30", 5400),
        (" 1 hour, 30 minutes ", 5400),
        ("1 hour and 30 mins.", 5400),
        ("1,5 h", 5400),
        ("1.5hrs", 5400),
        ("1 day", 86400),
        ("a day", 86400),
        ("24-hour", 86400),
        ("1 week", 604800),
        ("10 sec", 10),
        ("5 мин", 300),
        ("۵ دقیقه", 300),
        ("２小时", 7200),
        ("1小時30分鐘", 5400),
        ("1週", 604800),
        ("1 hora e 30 minutos", 5400),
        ("um dia", 86400),
    ],
)
def test_lengths_read_as_people_type_them(typed, seconds):
    assert parse_turn(typed) == seconds


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("9s", "10 seconds to 7 days"),
        ("8 days", "10 seconds to 7 days"),
        ("9" * 50 + "s", "10 seconds to 7 days"),
        ("30", "Add a unit"),
        ("soon", "cannot read “soon”"),
        ("-5m", "cannot read"),
        ("1:30", "cannot read"),
        ("1,000s", "cannot read"),
        ("5 moons", "cannot read"),
        ("5 months", "to 7 days"),
        ("1a" * 2000 + "!", "cannot read"),
    ],
)
def test_other_lengths_are_refused_with_the_cause(typed, cause):
    with pytest.raises(Refused, match=cause):
        parse_turn(typed)


def test_lengths_are_written_in_full():
    assert duration_text(90061) == "1 day 1 hour 1 minute 1 second"
    assert duration_text(43200) == "12 hours"
