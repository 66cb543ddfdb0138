"""Small files that ask for a great deal of work. benchmarks/uploads.py times the same ones."""

import zipfile
from datetime import date, timedelta
from io import BytesIO

from tests.support.games.records import ROLES, record

_LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"


def with_holders(count, id="holders"):
    game = record(id=id)
    game["seats"][0]["replaced"] = [{"player": f"{id}-{n}", "until_step": 1} for n in range(count)]
    return game


def with_passes(count, id="passes"):
    """`count` is a multiple of five, so that the lead comes back to the same seat."""
    game = record(id=id)
    game["quests"][0]["proposals"][0]["passed_by"] = [n % 5 for n in range(count)]
    return game


def with_moves(count, id="moves"):
    """A game called off while one player changed their vote again and again."""
    propose = {"kind": "propose", "seat": 0, "team": [0, 1]}
    votes = ({"kind": "vote", "seat": 1, "approve": n % 2 == 0} for n in range(count - 1))
    at = "2024-03-13T20:01:00Z"
    moves = [{"at": at, "step": 1, "move": propose}]
    moves += [{"at": at, "step": 2, "move": vote} for vote in votes]
    unfinished = {"quests": [], "named": [], "winner": None, "ending": None}
    return record(id=id, **unfinished, called_off="cancelled", first_leader=0, moves=moves)


def with_notices(count, id="notices"):
    notice = {"at": "2024-03-13T20:01:00Z", "step": 1, "kind": "paused"}
    return record(id=id, notices=[notice | {"by": {"player": f"n{n}"}} for n in range(count)])


def among_strangers(number):
    seats = [{"player": f"{number}-{seat}", "role": role} for seat, role in enumerate(ROLES)]
    return record(id=str(number), seats=seats)


def text_cell(text, place=""):
    return f'<c{place and f" r={place!r}"} t="inlineStr"><is><t>{text}</t></is></c>'


def workbook(rows="", *, sheets=1, strings="", styles="", before="", method=zipfile.ZIP_DEFLATED):
    """Every sheet is the same part. `before` goes ahead of its root element."""
    listed = "".join(
        f'<sheet name="s{n}" sheetId="{n + 1}" r:id="worksheet"/>' for n in range(sheets)
    )
    types = {"workbook": "sheet.main", "sharedStrings": "sharedStrings"}
    parts = {
        "[Content_Types].xml": '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
        + "".join(
            f'<Override PartName="/xl/{name}.xml" ContentType="{_TYPE}.{kind}+xml"/>'
            for name, kind in types.items()
        )
        + "</Types>",
        "_rels/.rels": _links(officeDocument="xl/workbook.xml"),
        "xl/_rels/workbook.xml.rels": _links(
            worksheet="sheet.xml", sharedStrings="/xl/sharedStrings.xml"
        ),
        "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{_LINKS}">'
        f"<sheets>{listed}</sheets></workbook>",
        "xl/sharedStrings.xml": f"<sst {_MAIN}>{strings}</sst>",
        "xl/styles.xml": f"<styleSheet {_MAIN}>{styles}</styleSheet>",
        "xl/sheet.xml": f'{before}<worksheet {_MAIN}><dimension ref="A1:XFD1048576"/>'
        f"<sheetData>{rows}</sheetData></worksheet>",
    }
    return _packed(parts, method)


def _links_from_a_long_folder():
    folder = "a" * 60_000
    links = "".join(
        f'<Relationship Id="{n}" Type="/worksheet" Target="a"/>' for n in range(200_000)
    )
    return _packed(
        {
            "_rels/.rels": _links(officeDocument=f"{folder}/b"),
            f"{folder}/_rels/b.rels": f"<a>{links}</a>",
        }
    )


def _packed(parts, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(saved := BytesIO(), "w", method) as packed:
        for name, xml in parts.items():
            packed.writestr(name, xml)
    return saved.getvalue()


def _links(**targets):
    links = (
        f'<Relationship Id="{kind}" Type="{_LINKS}/{kind}" Target="{target}"/>'
        for kind, target in targets.items()
    )
    space = "http://schemas.openxmlformats.org/package/2006/relationships"
    return f'<Relationships xmlns="{space}">{"".join(links)}</Relationships>'


ANN = f"<row>{text_cell('Ann')}</row>"
_SHARED_ROW = "<row>" + '<c t="s"><v>0</v></c>' * 50 + "</row>"
_ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))

# By name: how to make it, and what the page then says.
ROSTERS = {
    "3 million empty cells": (lambda: workbook(f"<row>{'<c/>' * 3_000_000}</row>"), "too large"),
    "many empty cells": (lambda: workbook(f"{ANN}<row>{'<c/>' * 900_000}</row>"), "Entered: 1."),
    "100 sheets": (
        lambda: workbook('<row><c r="XFD1"/></row>' * 20_000, sheets=100), "too large"
    ),
    "100,000 sheets": (lambda: workbook(ANN, sheets=100_000), "Entered: 1."),
    "the last cell": (
        lambda: workbook(f'<row r="1048576">{text_cell("Ann", "A1048576")}</row>', sheets=20),
        "goes on below row 20,000",
    ),
    "wide rows": (
        lambda: workbook(f"<row>{text_cell('Ann', 'AX1')}</row>" * 4_000, sheets=20),
        "can ask about 400 names",
    ),
    "a zip bomb": (lambda: workbook(" " * 100_000_000), "too large"),
    "a bzip2 bomb": (
        lambda: workbook(" " * 20_000_000, method=zipfile.ZIP_BZIP2), "not a readable XLSX"
    ),
    "many shared strings": (lambda: workbook(ANN, strings="<si/>" * 2_900_000), "too large"),
    "one long shared string": (
        lambda: workbook(_SHARED_ROW * 3_000, strings=f"<si><t>{'ﷺ' * 3_000_000}</t></si>"),
        "can ask about 400 names",
    ),
    "two equal shared strings": (
        lambda: workbook(
            '<row><c t="s"><v>0</v></c><c t="s"><v>1</v></c></row>' * 80_000,
            strings=f"<si><t>{'a' * 5_000_000}</t></si>" * 2,
        ),
        "more than 5,000 rows",
    ),
    "a long folder": (_links_from_a_long_folder, "not a readable XLSX"),
    "much text": (
        lambda: workbook("".join(f"<row>{text_cell(f'{n:0200}')}</row>" for n in range(50_000))),
        "too much text",
    ),
    "many styles": (
        lambda: workbook(ANN, styles=f"<fonts>{'<font/>' * 3_000_000}</fonts>"), "Entered: 1."
    ),
    "many attributes": (
        lambda: workbook("<row " + " ".join(f"a{n}=''" for n in range(600_000)) + "/>"),
        "is empty",
    ),
    "deep nesting": (lambda: workbook("<a>" * 900_000), "not a readable XLSX"),
    "entities": (
        lambda: workbook(text_cell("&e9;"), before=f'<!DOCTYPE a [<!ENTITY e0 "a">{_ENTITIES}]>'),
        "not a readable XLSX",
    ),
    "a million columns": (lambda: b"Ann" + b"," * 1_900_000, "Entered: 1."),
    "100,000 columns": (lambda: (b"Ann" + b"," * 100_000 + b"\n") * 19, "19 listed"),
    "a million rows": (lambda: b"a\n" * 999_000, "more than 5,000 rows"),
    "a million empty rows": (lambda: b"\n" * 1_999_000 + b"Ann", "goes on below row 20,000"),
    "one long cell": (lambda: b'"' + b"a" * 1_900_000, "far too long"),
}  # fmt: skip


def _results(rows):
    """Thirty people at six tables, day after day."""
    lines = (
        f"{date(2020, 1, 1) + timedelta(n // 30)},{n % 30 // 5},Player {(n + n // 30) % 30},"
        f"{ROLES[n % 5]},Good"
        for n in range(rows)
    )
    return "\n".join(["Date,Table,Player,Role,Winner", *lines]).encode()


# By kind: an ordinary sheet of so many rows.
SHEETS = {
    "roster": lambda rows: "\n".join(f"Player {n},@player_{n}" for n in range(rows)).encode(),
    "opening": lambda rows: "\n".join(f"Player {n};{n},5" for n in range(rows)).encode(),
    "results": _results,
}
