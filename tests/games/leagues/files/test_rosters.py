from datetime import date
from io import BytesIO
from random import Random
from zipfile import ZIP_STORED

import pytest
from openpyxl import Workbook

from games.leagues.files import guessing
from games.leagues.files.grid import read_grids
from games.leagues.files.reading import PERSON, SheetReading
from games.leagues.services.people.typed import Typed
from games.leagues.services.sheets.roster import RosterPlan
from games.refused import Refused
from tests.support.games.large_files import ANN, text_cell, workbook

BOTH = [Typed("Zoë Li", "zoe_li"), Typed("Omar", "omar99")]


def read_roster(content):
    """As it is guessed. A row that is left out is raised."""
    grids = read_grids(content)
    grid = grids[guessing.guess_sheet(grids, PERSON)]
    layout = guessing.guess_layout(grid, guessing.guess_heading(grid, PERSON), PERSON)
    reading = SheetReading(grid, layout, date(2031, 1, 1), lambda _key: "")
    people = RosterPlan(None, reading).people
    for number, cause in reading.left_out:
        raise Refused(f"Row {number}: {cause}")
    return people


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
        "Wer,Wo\nZoë Li,@zoe_li\nOmar,@omar99\n",
        "Zoë Li,zoe_li\nOmar,@omar99\n",
        "@zoe_li|Zoë Li\r@omar99|Omar\r",
        "Winter Cup\n\nZoë Li,@zoe_li\nOmar,@omar99\n",
        "Players\n\nName,Username\nZoë Li,zoe_li\nName,Username\nOmar,omar99\n",
        "Vorname;Nachname;Benutzername\nZoë;Li;zoe_li\nOmar;-;omar99\n",
        "1,Zoë Li,@zoe_li\n2,Omar,@omar99\n",
        "Zoë Li @zoe_li\nOmar (@omar99)\n",
        "1. Zoë Li,@zoe_li\n2) Omar,@omar99\n",
        "First,Last,Telegram\nZoë,Li,zoe_li\n• Omar,,omar99\n",
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(text):
    assert read_roster(text.encode()) == BOTH


@pytest.mark.parametrize(
    ("encoding", "heading", "names"),
    [
        ("cp1252", "Name", "Chloé Brun|Björn Åberg|Seán O’Neil|João Simões|Käthe Groß"),
        ("utf-16", "Name", "Chloé Brun|Seán O’Neil"),
        ("cp1251", "Имя", "Олег Попов|Мария Белова|Фёдор Жуков|Вера Орлова"),
        ("cp1250", "Name", "Łukasz Żak|Anna Wójcik|Michał Dąbrowski|Ewa Bąk"),
        ("gbk", "玩家", "王伟|李娜|张敏|刘洋|陈静|杨磊"),
    ],
)
def test_excels_own_text_files_keep_every_letter(encoding, heading, names):
    text = "\r\n".join([heading, *names.split("|")])
    assert read_roster(text.encode(encoding)) == list(map(Typed, names.split("|")))


@pytest.mark.parametrize("heading", ["", "Spieler", "JUGADORES", "Игрок", "بازیکن", "Names:"])
def test_a_heading_is_nobody_and_the_first_of_a_bare_list_is_somebody(heading):
    assert read_roster(f"{heading}\nPlayer 1\nAnn".encode()) == [Typed("Player 1"), Typed("Ann")]


def test_a_comma_under_a_lone_heading_is_part_of_a_name():
    assert read_roster(b"Name\nHay, Tom\nCole, Ann") == [Typed("Hay, Tom"), Typed("Cole, Ann")]


def test_one_column_of_usernames_or_ids_is_enough():
    assert read_roster(b"Username,Paid,Note\nann_k,yes,late") == [Typed(username="ann_k")]
    assert read_roster(b"Telegram ID\n5123456789") == [Typed(telegram_id=5123456789)]


def test_a_bare_list_may_mix_names_and_usernames():
    assert read_roster(b"Ann\n@bob_k\n") == [Typed("Ann"), Typed(username="bob_k")]


def test_a_workbook_is_read_from_the_sheet_that_has_the_headings():
    book = Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet()
    for row in (["Roster"], [], [None, "Name", "Telegram ID"], [None, "Ann", 5123456789.0]):
        sheet.append(row)
    book.save(saved := BytesIO())
    assert read_roster(saved.getvalue()) == [Typed("Ann", telegram_id=5123456789)]


def test_a_hidden_sheet_is_not_read():
    book = Workbook()
    book.active.append(["Ann"])
    (hidden := book.create_sheet()).sheet_state = "hidden"
    for row in (["Name", "Username"], ["Old", "old_one"]):
        hidden.append(row)
    book.save(saved := BytesIO())
    assert read_roster(saved.getvalue()) == [Typed("Ann")]


def test_formatted_text_formulas_and_long_numbers_read_as_they_are_shown():
    strings = "<si><r><t>山</t></r><r><rPr><b/></rPr><t>田</t></r><rPh><t>ヤマダ</t></rPh></si>"
    rows = (
        f"<row>{''.join(map(text_cell, ('Name', 'Username', 'Telegram ID')))}</row>"
        '<row r="9"><c t="s"><v>0</v></c><c t="str"><f>LOWER(Z9)</f><v>yamada</v></c>'
        '<c r="C9"><v>5.123456789E9</v></c></row>'
    )
    assert read_roster(workbook(rows, strings=strings)) == [Typed("山田", "yamada", 5123456789)]


def test_a_damaged_workbook_is_refused_or_read_rightly():
    rng, refused = Random(0), 0
    for whole in [workbook(ANN), workbook(ANN, method=ZIP_STORED)] * 1_000:
        at = rng.randrange(2, len(whole))
        try:
            assert read_roster(whole[:at] + rng.randbytes(1) + whole[at + 1 :]) == [Typed("Ann")]
        except Refused:
            refused += 1
    assert refused > 500


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" \n", "is empty"),
        (b"%PDF-1.4\n\0\0", "neither CSV nor XLSX"),
        (b"PK\x03\x04 cut short", "not a readable XLSX"),
        (b"Name,Telegram ID\nAnn,5.12E+09", "Row 2.*all its digits"),
        (b"Name,Username\nAnn,ann@example.com", "Row 2.*not a Telegram username"),
        (b"Name,Telegram\nAnn,07700900123", "Row 2.*not a Telegram username"),
        (b"Name\nAnn\n#REF!", "Row 3.*a formula’s error"),
        (b"Name\nSuma Rao\nTotal players: 1", "Row 3.*is a total"),
        (b"1,2\n3,4", "which column is “Name”"),
        (b"Ann\n" * 5003, "more than 5,000 rows"),
        (b"A" * 2_000_001, "over 2 MB"),
    ],
    ids=range(11),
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
    assert read_roster(saved.getvalue()) == [Typed("Ann")]
