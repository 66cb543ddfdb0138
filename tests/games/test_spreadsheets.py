import csv
from datetime import UTC, date, datetime
from io import BytesIO, StringIO

import pytest
from django.http import Http404
from django.utils.translation import gettext_lazy
from openpyxl import load_workbook

from games.downloads.spreadsheets import spreadsheet_response

FORMULAS = ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1"]


def csv_row(*cells):
    text = spreadsheet_response("list", "csv", ["a"], [cells]).content.decode("utf-8-sig")
    return list(csv.reader(StringIO(text)))[1]


def xlsx_row(*cells):
    content = spreadsheet_response("list", "xlsx", [gettext_lazy("a")], [cells]).content
    return load_workbook(BytesIO(content)).active[2]


def test_a_name_like_a_formula_stays_text():
    assert csv_row(*FORMULAS) == [f"'{text}" for text in FORMULAS]
    texts = [*FORMULAS, "#N/A", "007"]
    assert [(cell.value, cell.data_type) for cell in xlsx_row(*texts)] == [(t, "s") for t in texts]


def test_numbers_and_dates_stay_numbers_and_dates():
    cells = (-3, 0.5, date(2024, 3, 13), datetime(2024, 3, 13, 20, 5, tzinfo=UTC))
    assert csv_row(*cells, None) == ["-3", "0.5", "2024-03-13", "2024-03-13 20:05:00", ""]
    assert [cell.data_type for cell in xlsx_row(*cells)] == ["n", "n", "d", "d"]


def test_any_script_survives_and_control_characters_do_no_harm():
    name, kept = 'آرش, "李"\n\0\x1b', 'آرش, "李"\n\ufffd\ufffd'
    assert csv_row(name) == [kept]
    assert xlsx_row(name)[0].value == kept


def test_a_title_cannot_break_out_of_the_files_name():
    response = spreadsheet_response('../My "cup"\r\nX: 1', "csv", [], [])
    assert response["Content-Disposition"] == 'attachment; filename="My-cup-X-1.csv"'


def test_another_kind_of_file_is_not_found():
    with pytest.raises(Http404):
        spreadsheet_response("list", "pdf", [], [])


def test_columns_are_wide_enough_for_dates_even_below_many_empty_cells():
    moment = datetime(2024, 3, 13, 20, 5, tzinfo=UTC)
    rows = [*[(moment, None, "x" * 500)] * 300, (moment, moment, "")]
    content = spreadsheet_response("list", "xlsx", "abc", rows).content
    widths = [
        each.width for each in load_workbook(BytesIO(content)).active.column_dimensions.values()
    ]
    assert widths == [22, 22, 63]
