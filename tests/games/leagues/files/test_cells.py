from datetime import date
from decimal import Decimal

import pytest

from games.leagues.files.cells import dates_in, numbers_in

TODAY = date(2031, 4, 2)


@pytest.mark.parametrize(
    "cell",
    [
        *("2031-03-14", "2031/3/14", "20310314", "2031-03-14T19:30:00Z", "14.03.2031", "14.3.31"),
        *("3/14/2031 7:30 PM", "14-Mar", "14-Mar-31", "Fri, March 14th, 2031", "14. März 2031"),
        *("14 de marzo de 2031", "14 марта 2031 г.", "2031年3月14日", "3月14日", "۲۰۳۱/۰۳/۱۴"),
        *("47921", "47921.8125", "14.03."),
        *("14 March 7pm", "14/3 7.30 pm", "14.03.2031 19.30", "Fri 14-3-31", "March 14, 31"),
        *("Week 3 - 14 March", "Round 2, 14/3", "Night 2 (March 14)"),
    ],
)
def test_a_date_reads_the_same_however_it_is_spelt(cell):
    assert set(dates_in(cell, TODAY).values()) == {date(2031, 3, 14)}


def test_a_date_with_no_year_is_not_put_months_ahead():
    assert dates_in("20 July", TODAY)["day"] == date(2030, 7, 20)
    assert dates_in("3 April", TODAY)["day"] == date(2031, 4, 3)


def test_a_date_that_can_be_read_in_two_ways_gives_both():
    assert dates_in("3/4/31", TODAY) == {"day": date(2031, 4, 3), "month": date(2031, 3, 4)}


@pytest.mark.parametrize("cell", ["31.02.2031", "soon", "7", "March 2031", "1.1." + "9" * 190])
def test_what_is_not_a_day_is_not_made_one(cell):
    assert dates_in(cell, TODAY) == {}


@pytest.mark.parametrize(
    ("cell", "number"),
    [
        *(("12,5", "12.5"), ("12.5", "12.5"), ("−3", "-3"), ("- 3,5", "-3.5"), ("(4)", "-4")),
        *(("+7", "7"), ("1 234,5", "1234.5"), ("1,234.5", "1234.5"), ("1.234,5", "1234.5")),
        *(("0,125", "0.125"), ("۱۲٫۵", "12.5"), (".5", "0.5")),
    ],
)
def test_a_number_reads_the_same_however_it_is_spelt(cell, number):
    assert set(numbers_in(cell).values()) == {Decimal(number)}


@pytest.mark.parametrize("cell", ["#REF!", "NaN", "1e999", "1,2,3", "-", "."])
def test_what_is_not_a_number_is_not_made_one(cell):
    assert numbers_in(cell) == {}
