from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from games.refused import Refused
from games.wording.durations import seconds_in
from games.wording.start_times.moments import start_moment
from games.wording.start_times.reading import split_start

BERLIN = ZoneInfo("Europe/Berlin")
WEDNESDAY = datetime(2026, 3, 25, 15, tzinfo=BERLIN)


def read(typed, now=WEDNESDAY):
    start, rest = next(each for each in split_start(typed) if not each[1] or seconds_in(each[1]))
    return f"{start_moment(start, BERLIN, now).astimezone(BERLIN):%d %H:%M} {rest}".strip()


@pytest.mark.parametrize(
    "typed",
    [
        *("friday 8pm", "Fri. 8 PM", "8 p.m. on Friday", "friday, 20:00", "friday at 20"),
        *("next friday 8 in the evening", "2026-03-27 20.00", "am Freitag um 20 Uhr"),
        *("20:00 am Freitag", "Freitag 20:00h", "übermorgen 8 abends", "pasado mañana 20:00"),
        *("el viernes a las 8 de la tarde", "в пятницу в 8 вечера", "пт 20:00", "جمعه ساعت ۲۰"),
        *("جمعه ۸ شب", "پس‌فردا ٢٠:٠٠", "周五晚上8点", "星期五２０：００"),
        *("週五晚上8點", "禮拜五20點", "後天晚上8點鐘", "sexta 20h", "sexta-feira às 20h"),
        *("na sexta, às 8 da noite", "depois de amanhã as 20 horas", "8h da noite sex"),
    ],
)
def test_friday_evening_in_every_language(typed):
    assert read(typed) == "27 20:00"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("20:00", "25 20:00"),
        ("08:30", "26 08:30"),
        ("13:00", "26 13:00"),
        ("tomorrow 19.30", "26 19:30"),
        ("today 8:30", "25 20:30"),
        ("tonight 9", "25 21:00"),
        ("tonight 12", "26 00:00"),
        ("friday 12am", "27 00:00"),
        ("friday 12pm", "27 12:00"),
        ("friday 24:00", "28 00:00"),
        ("wednesday 9am", "01 09:00"),
        ("wednesday 8pm", "25 20:00"),
        ("next wednesday 8pm", "01 20:00"),
        ("friday noon", "27 12:00"),
        ("midnight", "26 00:00"),
        ("ساعت ۲۰ روز جمعه", "27 20:00"),
        ("۱ روز ۲۰:۰۰", "25 20:00 1 روز"),
        ("mañana a las 9 de la mañana", "26 09:00"),
        ("morgen 9 morgens", "26 09:00"),
        ("یک‌شنبه ۲۰", "29 20:00"),
        ("سه شنبه ۲۰", "31 20:00"),
        ("明天下午3点半", "26 15:30"),
        ("20点30分", "25 20:30"),
        ("5m friday 8pm", "27 20:00 5m"),
        ("friday 8pm 5 min", "27 20:00 5 min"),
        ("20:00 1.5 hours", "25 20:00 1.5 hours"),
        ("20h friday 20:00", "27 20:00 20h"),
        ("۲ ساعت ۲۰:۰۰", "25 20:00 2 ساعت"),
        ("hoje 20h30", "25 20:30"),
        ("às 20h30", "25 20:30"),
        ("amanhã às 9 da manhã", "26 09:00"),
        ("hoje à noite 9", "25 21:00"),
        ("sexta ao meio-dia", "27 12:00"),
        ("próxima quarta 20h", "01 20:00"),
        ("seg 20h", "30 20:00"),
        ("20:00 30 seg", "25 20:00 30 seg"),
        ("2h sexta 20h", "27 20:00 2h"),
        ("sexta 2h 20:00", "27 20:00 2h"),
        ("sexta às 20h 1h30", "27 20:00 1h30"),
        ("2小時 週五20點", "27 20:00 2小時"),
        ("5分钟 周五20点", "27 20:00 5分钟"),
    ],
)
def test_what_is_meant(typed, meant):
    assert read(typed) == meant


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("8:30", "Morning or evening"),
        ("friday 8", "Morning or evening"),
        ("friday", "At what time"),
        ("friday 20h", "At what time"),
        ("friday 25:00", "At what time"),
        ("14:55", "has passed: it is 15:00 in Europe"),
        ("wednesday 14:30", "has passed"),
        ("today 9am", "has passed"),
        ("0001-01-01 20:00", "has passed"),
        ("2026-05-01 20:00", "two weeks"),
        ("9999-12-31 24:00", "two weeks"),
        ("sunday 02:30", "clocks change"),
    ],
)
def test_what_gets_a_question_or_a_reason(typed, answer):
    with pytest.raises(Refused, match=answer):
        read(typed)


def test_a_time_is_that_of_the_clock_on_its_day():
    [(start, _rest), _same] = split_start("monday 20:00")
    assert start_moment(start, BERLIN, WEDNESDAY).isoformat() == "2026-03-30T18:00:00+00:00"
    with pytest.raises(Refused, match="clocks change"):
        read("sunday 02:30", datetime(2026, 10, 24, tzinfo=BERLIN))


@pytest.mark.parametrize("typed", ["soon", "20:75", "15am", "friday tomorrow 20:00", "8 9", ""])
def test_what_is_no_time(typed):
    assert split_start(typed) == []
