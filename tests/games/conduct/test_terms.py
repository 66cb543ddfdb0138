from datetime import timedelta

import pytest

from games.conduct.services.terms import parse_terms
from games.refused import Refused


@pytest.mark.parametrize(
    ("typed", "hours", "reason"),
    [
        ("", 0, ""),
        ("2 days", 48, ""),
        (": 2 days", 48, ""),
        ("2D spam", 48, "spam"),
        ("for Two days spam", 48, "spam"),
        ("two insults", 0, "two insults"),
        ("for a week, spam", 168, "spam"),
        ("1 day 6 hours - 3 walk-outs", 30, "3 walk-outs"),
        ("1h 2 insults", 1, "2 insults"),
        ("1 month: again", 720, "again"),
        ("forever spam", 0, "spam"),
        ("for spam", 0, "for spam"),
        ("a bad sport", 0, "a bad sport"),
        ("3 games left unfinished", 0, "3 games left unfinished"),
        (": 5 min late each turn", 0, "5 min late each turn"),
        ("für 2 Wochen Spam", 336, "Spam"),
        ("2 días spam", 48, "spam"),
        ("на 2 дня спам", 48, "спам"),
        ("۲ روز اسپم", 48, "اسپم"),
        ("por 1 mês spam", 720, "spam"),
        ("para sempre spam", 0, "spam"),
        ("2小時洗版", 2, "洗版"),
        ("2天刷屏", 48, "刷屏"),
    ],
)
def test_a_length_and_a_reason(typed, hours, reason):
    assert parse_terms(typed) == (timedelta(hours=hours) or None, reason)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("2", "Add a unit"),
        ("0 days", "from a minute"),
        ("5s", "from a minute"),
        ("99999999999999 years", "to ten years"),
        ("spam 2 days", "a length at the end"),
    ],
)
def test_what_is_unclear_is_asked_about(typed, cause):
    with pytest.raises(Refused, match=cause):
        parse_terms(typed)
