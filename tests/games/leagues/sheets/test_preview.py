"""The way from an upload to what is stored, which every kind of sheet shares."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client
from django.utils import timezone
from playwright.sync_api import expect

from games.jobs.queuing import discard_expired
from games.leagues.admin.page import season_url
from games.leagues.models import EntryState, Season
from games.leagues.services.people import entries, organising
from games.models import Job, JobChunk, Player
from games.services.people.players import erase_if_free
from tests.support.games.leagues import Club
from tests.support.games.stored import make_player
from tests.support.sheets import SheetUpload, xlsx

ROSTER = "Name;Username\nChloé Brun;@chloe_b\nSeán O’Neil;@sean_on\n"


def entered(club):
    rows = club.season.entries.filter(state=EntryState.ENTERED)
    return sorted(rows.values_list("player__name", flat=True))


def test_nothing_is_stored_until_the_preview_is_confirmed(club, upload):
    sheet = upload("roster", ROSTER)
    assert "Seán O’Neil @sean_on new guest" in sheet.text
    assert (entered(club), club.league.guests.count()) == ([], 0)
    assert "Entered: 2." in sheet.confirm().text
    assert entered(club) == ["Chloé Brun", "Seán O’Neil"]
    assert not JobChunk.objects.exists()


def test_the_organiser_says_which_sheet_heading_and_columns(club, upload):
    def add_sheet(book):
        for row in (["Mitglied", "Verein"], ["Ann", "Rovers"], ["Bob", "United"]):
            (book.create_sheet("Neu") if row[0] == "Mitglied" else book["Neu"]).append(row)

    sheet = upload("roster", xlsx(["Name"], ["Old"], change=add_sheet)).choose("Sheet", "Neu")
    assert "3 listed" in sheet.text
    sheet.choose("Heading", "Row 1").choose("Verein", "Surname").confirm()
    assert entered(club) == ["Ann Rovers", "Bob United"]


def test_a_row_that_is_only_guessed_to_be_a_heading_is_pointed_out(club, upload):
    sheet = upload("roster", "Ann,Annie\nBob,@bob_k\nCy,@cy_k\n")
    assert "not as a person: Row 1: Ann · Annie" in sheet.text
    sheet.choose("Heading", "No heading").confirm()
    assert entered(club) == ["Ann", "Bob", "Cy"]


@pytest.mark.parametrize(("answer", "count"), [("Someone else", 2), ("The same person", 1)])
def test_a_name_that_is_listed_twice_must_be_answered(club, upload, answer, count):
    sheet = upload("roster", "Spieler\r\nKim\r\nIda Holm\r\nKim\r\n")
    assert "first answer what is asked" in sheet.confirm().text
    assert entered(club) == []
    sheet.choose("one person or two", answer).confirm()
    assert entered(club) == ["Ida Holm"] + ["Kim"] * count


def test_a_bad_row_is_named_and_the_others_can_go_in(club, upload):
    sheet = upload("roster", "Name,Username\n<i>Ann</i>,ann_k\nBob,not one\n")
    assert "Row 3: “not one” is not a Telegram username" in sheet.text
    assert "<i>Ann" not in sheet.page.text
    sheet.confirm()
    assert entered(club) == ["<i>Ann</i>"]


def test_someone_who_withdrew_is_shown_to_stay_out(club, upload):
    entries.withdraw(club.season, club.people[0])
    sheet = upload("roster", f"{club.people[0].name}\nAnn")
    assert "Has left, and stays out" in sheet.text
    assert "Entered: 1. Still out of the season: 1." in sheet.confirm().text


def test_confirming_twice_stores_once(club, upload):
    sheet = upload("roster", "Ann\nBob")
    sent = sheet.form | {"do": "confirm"}
    sheet.client.post(sheet.address, sent)
    assert "has been dealt with" in sheet.client.post(sheet.address, sent, follow=True).text
    assert entered(club) == ["Ann", "Bob"]


def test_a_preview_that_another_organiser_has_overtaken_is_shown_again(club, upload):
    club.league.organisers.add(other := make_player("Other"))
    (theirs := Client()).force_login(organising.organiser_account(other))
    mine = upload("roster", "Ann\nBob")
    assert theirs.get(mine.address).url == season_url(club.season)
    SheetUpload(theirs, club.season, "roster", "Ann\nBob").confirm()
    assert "the preview has changed" in mine.confirm().text
    assert "of whom 0 new" in mine.text
    mine.confirm()
    assert entered(club) == ["Ann", "Bob"]


def test_a_column_that_was_changed_but_not_previewed_stores_nothing(club, upload):
    sheet = upload("roster", ROSTER)
    sent = sheet.form | {"column-0-1-1": "", "do": "confirm"}
    assert "the preview has changed" in sheet.client.post(sheet.address, sent).text
    assert entered(club) == []


def test_forged_choices_are_ignored(club, upload):
    outsider, sheet = make_player("Outsider"), upload("roster", ROSTER)
    forged = {name: str(outsider.pk) if "who" in name else "99" for name in sheet.form}
    assert "Outsider" not in sheet.client.post(sheet.address, forged).text


def test_a_file_is_held_for_one_season_which_must_still_be_open(client, club, upload):
    sheet, other = upload("roster", ROSTER), Club(name="Other")
    other.league.organisers.add(club.people[0])
    assert client.get(season_url(other.season, "sheet", Job.objects.get().pk)).status_code == 302
    Season.objects.filter(pk=club.season.pk).update(closed_at=timezone.now())
    assert "This season is closed" in sheet.confirm().text
    assert "This season is closed" in upload("roster", ROSTER).text


def test_only_three_files_are_held_and_for_an_hour(upload):
    sheets = [upload("roster", f"Person {number}") for number in range(4)]
    assert "no longer held" in sheets[0].confirm().text
    assert Job.objects.count() == 3
    Job.objects.update(created_at=F("created_at") - timedelta(minutes=61))
    assert "no longer held" in sheets[3].confirm().text
    discard_expired()
    assert not JobChunk.objects.exists()


def test_cancelling_deletes_the_file(upload):
    sheet = upload("roster", ROSTER)
    sheet.client.post(sheet.address, {"do": "cancel"})
    assert not Job.objects.exists()


@pytest.mark.parametrize(
    ("about", "is_kept"),
    [
        ({"name": "Sean O'Neil"}, False),
        ({"name": "C.", "username": "Chloe_B"}, False),
        ({"name": "Chloé Noir"}, True),
    ],
)
def test_a_held_file_goes_when_someone_in_it_is_forgotten(upload, about, is_kept):
    upload("roster", ROSTER.encode("utf-16"))
    Player.objects.filter(pk=make_player().pk).update(**about)
    erase_if_free(Player.objects.get(name=about["name"]))
    assert (Job.objects.exists(), JobChunk.objects.exists()) == (is_kept, is_kept)


@pytest.mark.parametrize("page_options", [{"viewport": {"width": 360, "height": 640}}])
def test_on_a_phone_refusals_and_questions_are_on_screen(page, live_server, client, club):
    def send(content):
        file = {"name": "a.csv", "mimeType": "text/csv", "buffer": content}
        page.locator("[name=file]").first.set_input_files(file)
        page.get_by_role("button", name="Preview").first.click()

    session = client.cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    page.goto(live_server.url + season_url(club.season, "players"))
    send(b"PK\x03\x04")
    expect(page.get_by_text("not a readable XLSX")).to_be_in_viewport()
    send("\n".join(["Kim", *(f"Person {number}" for number in range(28)), "Kim"]).encode())
    expect(question := page.get_by_label("one person or two")).to_be_in_viewport()
    question.select_option(label="The same person, listed twice")
    expect(button := page.get_by_role("button", name="Enter 29 people")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    button.click()
    expect(page.get_by_text("Entered: 29.")).to_be_in_viewport()
