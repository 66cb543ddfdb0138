from datetime import date, datetime, time

import pytest
from django.utils import timezone, translation
from openpyxl.utils.datetime import MAC_EPOCH

from games.in_person.scorecard import scorecard_of
from games.jobs import running
from games.jobs.running import run_jobs
from games.leagues.models import Season
from games.leagues.services.results.corrections import set_voided
from games.leagues.services.rounds import lifecycle
from games.rules.roles import Side
from games.wording.roles import SIDE_NAMES, role_name
from tests.support.league_rounds import at_the_pub, guests, published_for
from tests.support.sheets import xlsx

HEADING = "Date;Table;Player;Role;Winner\n"
NAMES = ("Ann", "Bob", "Cy", "Dee", "Eve")
SIDES = ("Good", "Good", "Good", "Evil", "Evil")
DAY = date(2021, 3, 14)
AS_PLAYED = (DAY, "Ann Bob Cy", "good")


def rows(day="14.03.2021", table=1, winner="Good", names=NAMES, roles=SIDES):
    seats = zip(names, roles, strict=True)
    return "".join(f"{day};{table};{name};{role};{winner}\n" for name, role in seats)


def cards(club):
    return [scorecard_of(result.game) for result in club.season.results.order_by("game")]


def stored(club):
    """Each game's day, Good players and winner."""
    games = []
    for result, card in zip(club.season.results.order_by("game"), cards(club), strict=True):
        seats = zip(result.game.seats.order_by("position"), card.sides, strict=True)
        good = " ".join(sorted(seat.name for seat, side in seats if side is Side.GOOD))
        games.append((timezone.localdate(result.started_at), good, card.winner))
    return games


def test_a_clubs_own_sheet_is_read_after_its_roster(club, upload):
    roster = (
        "Name;Username\nChloé Brun;@chloe_b\nSeán O’Neil;@sean_on\nIda Holm;\nLev Kot;\nAl Ray;"
    )
    upload("roster", roster).confirm()
    sheet = upload(
        "results",
        "\ufeffGames night\r\n\r\nDate;Table;Player;Role;Winner;Ending\r\n"
        "14.03.2021;1;@chloe_b;Merlin;Good;assassin missed\r\n14.03.2021;1;ida holm;percival;;\r\n"
        "14.03.2021;1;Lev Kot;Loyal Servant;;\r\n14.03.2021;1;Seán O'Neil;ASSASSIN;;\r\n"
        "14.03.2021;1;Al Ray;Morgana;;\r\n"
        + rows(
            table=2,
            winner="evil",
            names=("Ida Holm", "Al Ray", "Jo (guest)", "Chloé Brun", "Lev Kot"),
        ),
    )
    assert "2 new games. 6 people, of whom 1 new to the league." in sheet.text
    assert stored(club) == []
    assert "Games added: 2." in sheet.confirm().text
    assert stored(club) == [
        (DAY, "Chloé Brun Ida Holm Lev Kot", "good"),
        (DAY, "Al Ray Ida Holm Jo", "evil"),
    ]
    first, second = cards(club)
    assert (first.roles[:2], first.ending) == (("merlin", "percival"), "assassin_missed")
    assert set(second.roles) == {None}
    assert sorted(each.score for each in club.standings.values()) == [0, 0, 0, 11, 20, 21]


def merged(book):
    for cells in ("A2:A6", "B2:B6", "D2:D4", "D5:D6", "E2:E6"):
        book.active.merge_cells(cells)


def from_1904(book):
    book.epoch = MAC_EPOCH


CELLS = [
    HEADING.strip().split(";"),
    *(
        [datetime.combine(DAY, time(20)), 1, *seat, "Good"]
        for seat in zip(NAMES, SIDES, strict=True)
    ),
]


@pytest.mark.parametrize(
    "content",
    [
        rows(),
        HEADING + rows() + ";;Total;;\n;;Subtotal;;\n",
        "Wann;Tisch;Wer;Als;Sieger\n" + rows(),
        HEADING
        + "3/14/21;1;Ann;good;\n;;Bob;good;\n\n;;Cy;good;\n;;Dee;evil;\n;;Eve;evil;GOOD WINS",
        "Name,Side,Result,Date\nAnn,good,W,2021-03-14\nBob,good,won\nCy,good\nDee,evil,L\nEve,evil,0",
        "Date,Name,Role,Side,Ending\n14 Mar 2021,Ann,Merlin,Good,Merlin survived\n"
        ",Bob\n,Cy\n,Dee,,Evil\n,Eve,Assassin",
        xlsx(*CELLS),
        xlsx(*CELLS, change=merged),
        xlsx(*CELLS, change=from_1904),
    ],
    ids=range(9),
)
def test_a_game_reads_the_same_however_it_was_written(club, upload, content):
    upload("results", content).confirm()
    assert stored(club) == [AS_PLAYED]


@pytest.mark.parametrize("language", ["de", "es", "fa", "pt-br", "ru", "zh-hans", "zh-hant"])
def test_roles_and_sides_are_known_in_every_language(club, upload, language):
    keys = ("merlin", "percival", "servant", "morgana", "assassin")
    with translation.override(language):
        text = rows(roles=[role_name(key).upper() for key in keys], winner=SIDE_NAMES[Side.EVIL])
    upload("results", HEADING + text).confirm()
    assert [(card.roles, card.winner) for card in cards(club)] == [(keys, "evil")]


@pytest.mark.parametrize(
    "text",
    [
        rows() + rows(table=2, winner="Evil"),
        "".join(
            map(
                "".join,
                zip(
                    *(
                        rows(table=n, winner=w).splitlines(True)
                        for n, w in ((1, "Good"), (2, "Evil"))
                    ),
                    strict=True,
                ),
            )
        ),
        rows() + "\n" + rows(winner="Evil"),
        rows(table="") + ";;;;\n" + rows(day="", table="", winner="Evil"),
    ],
    ids=["tables", "sorted by player", "one table twice", "empty rows"],
)
def test_games_are_told_apart(club, upload, text):
    upload("results", HEADING + text).confirm()
    assert stored(club) == [AS_PLAYED, (DAY, "Ann Bob Cy", "evil")]


def test_two_games_of_five_at_one_table_are_not_one_of_ten(club, upload):
    upload("results", HEADING + rows() + "\n" + rows(names="VWXYZ")).confirm()
    assert stored(club) == [AS_PLAYED, (DAY, "V W X", "good")]


@pytest.mark.parametrize(("answer", "more"), [("ignore it", ""), ("A player", " Snacks")])
def test_a_note_below_a_game_is_not_taken_for_a_player(club, upload, answer, more):
    sheet = upload("results", HEADING + rows() + "\n;;Snacks\n")
    sheet.choose("Row 8: “Snacks” has no role or side", answer).confirm()
    assert stored(club) == [(DAY, f"Ann Bob Cy{more}", "good")]


def test_the_preview_names_the_sheets_and_columns_that_it_does_not_read(upload):
    def second_week(book):
        book.active["G1"], book.active["G2"] = "Notes", "late"
        book.copy_worksheet(book.active).title = "Week 2"

    text = upload("results", xlsx(*CELLS, change=second_week)).text
    assert "Only the sheet Sheet is read, not Week 2. Not read: Notes (late)." in text


def test_day_or_month_first_is_asked_once_and_only_if_the_file_does_not_say(club, upload):
    unclear = HEADING + rows("3/4/2021") + rows("5/6/2021")
    assert "What is" not in upload("results", unclear + rows("3/14/2021")).text
    sheet = upload("results", unclear)
    assert sheet.text.count("What is") == 1
    assert "first answer" in sheet.confirm().text
    sheet.choose("What is “3/4/2021”", "4 March 2021").confirm()
    assert [game[0] for game in stored(club)] == [date(2021, 3, 4), date(2021, 5, 6)]


def test_a_word_that_is_not_known_is_asked_once(club, upload):
    text = rows(roles=("Wizard", "Good", "Good", "Evil", "Evil"), winner="Us")
    sheet = upload("results", HEADING + text + text.replace(";1;", ";2;").replace("Wiz", "WIZ"))
    assert sheet.text.count("what does") == 2
    sheet.choose("“Wizard”", "Merlin").choose("“Us”", "Good wins").confirm()
    assert [card.roles[0] for card in cards(club)] == ["merlin", "merlin"]


@pytest.mark.parametrize("cell", ["bob", "x", "Bobby"])
def test_whom_the_assassin_named_is_read_or_asked(club, upload, cell):
    text = rows(roles=("Merlin", "Good", "Good", "Assassin", "Evil"))
    text = text.replace("Bob;Good;Good", f"Bob;Good;Good;{cell}")
    sheet = upload("results", HEADING.replace("\n", ";Named\n") + text)
    (sheet.choose("whom did the assassin", "Bob") if cell == "Bobby" else sheet).confirm()
    assert [(card.named, card.ending) for card in cards(club)] == [((1,), "assassin_missed")]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (rows(table=2, names=NAMES[:4], roles=SIDES[:4]), "Rows 7–10: "),
        (rows(table=2, names="VWXYZ", roles=["Evil"] * 5), "Rows 7–11: A table of 5 has 2 Evil"),
        (rows("31.02.2021", names="VWXYZ"), "Rows 7–11: “31.02.2021” is not a date"),
        (rows("1.1.1405", names="VWXYZ"), "is before this season"),
        (rows(table=2, winner="won"), "disagree about which side won"),
        (rows(table=2, winner=""), "Say which side won"),
        (rows(table=2, names=("Ann", "ann", "X", "Y", "Z")), "ann is at this table twice"),
        (rows(table=2, names=("V", "", "X", "Y", "Z")), "Row 8: It has a role or side, but no"),
        (rows(table=2) * 3, "It has 15 players"),
    ],
    ids=range(9),
)
def test_a_bad_game_is_named_and_the_good_one_goes_in(club, upload, bad, cause):
    sheet = upload("results", HEADING + rows() + bad)
    assert cause.lower() in sheet.text.lower()
    sheet.confirm()
    assert (stored(club), club.league.guests.count()) == ([AS_PLAYED], 5)


def test_a_sheet_that_is_sent_again_adds_only_what_is_new(club, upload):
    upload("results", HEADING + rows()).confirm()
    assert "0 new games, 1 already here" in upload("results", HEADING + rows()).text
    set_voided(club.season.results.get(), True, reason="Misdeal", by=club.user)
    sheet = upload("results", HEADING + rows() + rows(table=2) + rows("21.03.2021"))
    assert "which stays void" in sheet.text
    assert "Games added: 2." in sheet.confirm().text
    assert stored(club) == [AS_PLAYED, AS_PLAYED, (date(2021, 3, 21), *AS_PLAYED[1:])]


def test_a_game_that_is_only_like_a_stored_one_is_a_question(club, upload):
    upload("results", HEADING + rows()).confirm()
    sheet = upload("results", HEADING + rows(winner="Evil"))
    assert "1 already here" in sheet.choose("of the same day", "leave that").text
    sheet.choose("of the same day", "another game").confirm()
    assert len(stored(club)) == 2


def test_two_confirmations_that_wait_side_by_side_store_once(club, upload, monkeypatch):
    upload("roster", "\n".join(NAMES)).confirm()
    monkeypatch.setattr(running, "take_turn", lambda *job, **how: None)
    for text in (HEADING + rows(), HEADING + "\n" + rows()):
        sheet = upload("results", text)
        assert "/job/" in sheet.client.post(sheet.address, sheet.form | {"do": "confirm"}).url
    monkeypatch.undo()
    run_jobs()
    assert stored(club) == [AS_PLAYED]


@pytest.mark.parametrize(("answer", "names"), [("The same as", 5), ("Someone else", 6)])
def test_new_names_that_are_alike_are_a_question(club, upload, answer, names):
    fuller = rows(table=2, names=("Ann Rowe", *NAMES[1:]))
    sheet = upload("results", HEADING + rows() + fuller)
    assert "first answer" in sheet.confirm().text
    sheet.choose("“Ann” is like another", answer).confirm()
    assert (club.league.guests.count(), stored(club)[1][1]) == (names, "Ann Rowe Bob Cy")


def test_new_names_at_one_table_are_two_people_however_alike(club, upload):
    upload("results", HEADING + rows(names=("Ann", "Anna", *NAMES[2:]))).confirm()
    assert stored(club) == [(DAY, "Ann Anna Cy", "good")]


def test_a_new_guest_is_made_once_and_scores_where_entry_is_not_open(club, upload):
    Season.objects.update(entry="registration")
    names = ("Ann (guest)", *NAMES[1:])
    upload("results", HEADING + rows(names=names) + rows(table=2)).confirm()
    assert sorted(each.score for each in club.standings.values()) == [0, 0, 22, 22, 22]


@pytest.mark.parametrize(
    ("last", "answer", "is_closed"),
    [("Eve", None, True), ("Zed", "close it", True), ("Zed", "another game", False)],
)
def test_a_game_closes_the_table_that_its_players_were_drawn_at(
    club, upload, last, answer, is_closed
):
    table = published_for(club, guests(club, *NAMES), **at_the_pub()).tables.get()
    day = timezone.localdate(table.round.published_at)
    sheet = upload("results", HEADING + rows() + rows(day, names=(*NAMES[:4], last)))
    if answer:
        sheet.choose("were drawn at", answer)
    assert (f"It closes {table}" in sheet.text) == is_closed
    sheet.confirm()
    table.refresh_from_db()
    assert table.settled == is_closed
    closing = [result.round_table for result in club.season.results.order_by("game")]
    assert closing == [None, table if is_closed else None]


def test_a_sheet_that_comes_after_its_round_has_closed_scores_each_player_once(club, upload):
    round = published_for(club, guests(club, *NAMES), **at_the_pub())
    lifecycle.close_round(round)
    upload("results", HEADING + rows(timezone.localdate(round.published_at))).confirm()
    assert club.season.results.get().round_table == round.tables.get()
    assert [each.score for each in club.standings.values() if each.score] == [11, 11, 11]
