from io import BytesIO
from random import Random
from zipfile import ZIP_STORED

import pytest
from openpyxl import Workbook

from games.leagues.files.roster_file import RosterRow, read_roster
from games.refused import Refused
from tests.support.games.large_files import ANN, text_cell, workbook

BOTH = [RosterRow("Zoë Li", "zoe_li"), RosterRow("Omar", "omar99")]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Username\nZoë Li,zoe_li\nOmar,omar99\n",
        "\ufeffNAME ; Telegram username\r\nZoë  Li ; @Zoe_Li\r\n;\r\nOmar;https://t.me/omar99",
        "Spring league, sign-ups\n\nID\tPlayer\tTelegram\n1\tZoë Li\t@zoe_li\n2\tOmar\t@omar99\n",
        "sep=;\nFirst name;Last name;Handle\nZoë;Li;zoe_li\nOmar;;omar99\nOmar;;omar99\n",
        "Timestamp,What is your name?,Telegram ID\nx,Zoë Li,@zoe_li\nx,Omar,omar99\n",
        "Zoë Li,@zoe_li\nOmar,@omar99\n",
        "Name,Wer?\nZoë Li,@zoe_li\nOmar,@omar99\n",
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(text):
    assert read_roster(text.encode()) == BOTH


def test_a_bare_list_may_mix_names_and_usernames():
    assert read_roster(b"Ann\n@bob_k\n") == [RosterRow("Ann"), RosterRow(username="bob_k")]


def test_a_workbook_is_read_from_the_sheet_that_has_the_headings():
    book = Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet()
    for row in (["Roster"], [], [None, "Name", "Telegram ID"], [None, "Ann", 5123456789.0]):
        sheet.append(row)
    book.save(saved := BytesIO())
    assert read_roster(saved.getvalue()) == [RosterRow("Ann", telegram_id=5123456789)]


def test_a_hidden_sheet_is_not_read():
    book = Workbook()
    book.active.append(["Ann"])
    (hidden := book.create_sheet()).sheet_state = "hidden"
    for row in (["Name", "Username"], ["Old", "old_one"]):
        hidden.append(row)
    book.save(saved := BytesIO())
    assert read_roster(saved.getvalue()) == [RosterRow("Ann")]


def test_formatted_text_formulas_and_long_numbers_read_as_they_are_shown():
    strings = "<si><r><t>山</t></r><r><rPr><b/></rPr><t>田</t></r><rPh><t>ヤマダ</t></rPh></si>"
    rows = (
        f"<row>{''.join(map(text_cell, ('Name', 'Username', 'Telegram ID')))}</row>"
        '<row r="9"><c t="s"><v>0</v></c><c t="str"><f>LOWER(Z9)</f><v>yamada</v></c>'
        '<c r="C9"><v>5.123456789E9</v></c></row>'
    )
    assert read_roster(workbook(rows, strings=strings)) == [RosterRow("山田", "yamada", 5123456789)]


def test_a_damaged_workbook_is_refused_or_read_rightly():
    rng, refused = Random(0), 0
    for whole in [workbook(ANN), workbook(ANN, method=ZIP_STORED)] * 1_000:
        at = rng.randrange(2, len(whole))
        try:
            assert read_roster(whole[:at] + rng.randbytes(1) + whole[at + 1 :]) == [
                RosterRow("Ann")
            ]
        except Refused:
            refused += 1
    assert refused > 500


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "lists nobody"),
        ("Name\nZoë".encode("cp1252"), "not UTF-8"),
        (b"PK\x03\x04 cut short", "not a readable XLSX"),
        (b"Name,Telegram ID\nAnn,5.12E+09", "Row 2.*all its digits"),
        (b"Name,Username\nAnn,ann@example.com", "Row 2.*not a Telegram username"),
        (b"Wer,Was\nAnn,Bob", "No column is headed"),
        (b"Ann\n" * 5001, "more than 5,000 rows"),
        (b"A" * 2_000_001, "over 2 MB"),
    ],
    ids=range(8),
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(content, cause):
    with pytest.raises(Refused, match=cause):
        read_roster(content)


def test_a_stray_space_far_below_and_a_long_sheet_beside_it_do_not_matter():
    book, saved = Workbook(), BytesIO()
    for row in (["Name"], ["Ann"]):
        book.active.append(row)
    book.active["A1048576"] = " "
    book.create_sheet("Totals")["A30000"] = 12
    book.save(saved)
    assert read_roster(saved.getvalue()) == [RosterRow("Ann")]
