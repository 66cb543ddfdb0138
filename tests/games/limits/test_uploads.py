"""A stranger's files, sent to the organiser's pages under a cap on memory and CPU time."""

import gzip
from contextlib import contextmanager
from io import BytesIO
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from games.leagues.admin.page import season_url
from games.leagues.links import standings_path
from games.leagues.services import limits
from games.models import Game, MoveEntry, Player
from games.records import sizes
from games.records.storing import BATCH, BATCH_ROWS
from tests.support.games import large_files
from tests.support.games.jobs import confirmed_upload, finished, report_after
from tests.support.games.records import changed, lines, record
from tests.support.sheets import SheetUpload, through_preview


@pytest.fixture
def upload(client, club, capped):
    def send(content):
        typed = {"do": "upload", "file": SimpleUploadedFile("file", content)}
        return capped(
            lambda: report_after(client, client.post(season_url(club.season, "games"), typed))
        )

    return send


@pytest.mark.parametrize(("make", "answer"), large_files.ROSTERS.values(), ids=large_files.ROSTERS)
def test_a_roster_is_read_or_refused_within_the_cap(client, club, capped, make, answer):
    content = make()
    assert answer in capped(lambda: through_preview(client, club.season, "roster", content))


@pytest.mark.parametrize(
    ("kind", "answer"), [("roster", "Entered: 5,000."), ("opening", "changed for 5,000 people")]
)
def test_the_longest_list_is_stored_within_the_cap(client, club, capped, kind, answer):
    content = large_files.SHEETS[kind](5_000)
    assert answer in capped(lambda: through_preview(client, club.season, kind, content))


def test_the_longest_sheet_of_results_is_previewed_within_the_cap(client, club, capped):
    content = large_files.SHEETS["results"](5_000)
    text = capped(lambda: SheetUpload(client, club.season, "results", content).text)
    assert "1000 new games" in text


@pytest.mark.parametrize(
    ("make", "answer"),
    [
        (
            lambda: large_files.with_holders(2_500),
            "2,500 `replaced` holders, and a game can have 50",
        ),
        (lambda: large_files.with_passes(1_500), "1,500 leaders in `passed_by`"),
        (lambda: large_files.with_passes(300_000), "300,000 leaders in `passed_by`"),
        (lambda: record(passed_by=[0] * 501), "501 leaders in `passed_by`"),
        (lambda: large_files.with_moves(5_001), "5,001 `moves`"),
        (lambda: large_files.with_notices(1_001), "1,001 `notices`"),
        (lambda: record(leader_draws=[1] * 300_000), "300,000 `leader_draws`"),
        (lambda: record(seats=record()["seats"] * 2_000), "$.seats"),
        (lambda: record(quests=record()["quests"] * 1_000), "$.quests"),
        (lambda: record(lancelot_cards=[0] * 300_000), "$.lancelot_cards"),
        (lambda: changed("quests.0.proposals.0.team", [0] * 300_000), "proposals[0].team"),
        (lambda: changed("seats.0.name", "a" * 900_000), "seats[0].name"),
        (lambda: record(started="2" * 900_000), "is not a time"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_game_over_a_limit_is_refused_and_the_next_is_stored(upload, make, answer):
    assert answer in upload(gzip.compress(lines(make(), record(id="next"))))
    assert Game.objects.get().record_id == "next"


def test_games_at_every_limit_are_stored_and_their_pages_open(upload, client, club, capped):
    largest = [
        large_files.with_holders(sizes.MOST_REPLACED),
        large_files.with_passes(sizes.MOST_PASSED_LEADS),
        large_files.with_moves(sizes.MOST_MOVES),
        large_files.with_notices(sizes.MOST_NOTICES),
    ]
    assert "Games added: 4." in upload(lines(*largest))
    pages = [standings_path(club.season), "/admin/games/game/export.jsonl"]
    for game in Game.objects.all():
        pages += [f"/admin/games/game/{game.pk}/{page}" for page in ("change/", "replay/?view=1")]
    assert capped(lambda: {client.get(page).status_code for page in pages}) == {200}


def padded(size):
    """Blank lines that gzip cannot pack beyond the ratio that is allowed."""
    blanks = bytes(Random(0).choices(b" \t", k=60_000))
    return gzip.compress((blanks + b" " * 900_000 + b"\n") * (size // 960_000), 1)


@pytest.mark.parametrize(
    ("make", "answer"),
    [
        (lambda: gzip.compress(b"0" * 2**24) * 200, "unpacks to more than 200 times"),
        (lambda: padded(70_000_000), "holds more than 60 MB"),
        (lambda: b"\n" * 29_000_000, "more than 36,000 lines"),
        (lambda: b"{}\n" * 9_000_000, "more than 36,000 lines"),
        (
            lambda: lines(large_files.with_passes(500) | {"assassin": 0}) * 1_000,
            "more than 400,000 seats",
        ),
        (lambda: b" " * 30_000_001, "over 30 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_over_a_limit_is_given_up_and_the_page_says_why(upload, make, answer):
    assert answer in upload(make())


def test_short_lines_with_a_long_games_id_do_not_have_it_read(upload):
    upload(lines(large_files.with_moves(sizes.MOST_MOVES, id="long")))
    clashes = (lines(record(id="long")) + b"{}\n" * (BATCH - 1)) * 350
    assert "other content" in upload(clashes)


@pytest.mark.parametrize(
    ("limit", "what"),
    [("UPLOADED_GAMES", "games"), ("UPLOADED_PLAYERS", "players"), ("UPLOADED_SEATS", "seats")],
)
def test_a_league_stops_taking_uploads_at_each_limit(club, monkeypatch, limit, what):
    monkeypatch.setattr(limits, limit, BATCH)
    file = BytesIO(lines(*map(large_files.among_strangers, range(3 * BATCH))))
    for added, verb in ((BATCH, "Reading stopped"), (0, "The file was not read")):
        upload = finished(confirmed_upload(club.season, file, by=club.user))
        (problem,) = upload.problems()
        assert upload.added == added
        assert problem.startswith(f"{verb}: a league can upload {BATCH} {what}.")
    assert Player.objects.filter(telegram_id=None).count() == 5 * BATCH


@contextmanager
def rows_by_transaction():
    written = []

    def count(execute, sql, params, many, context):
        if not connection.run_on_commit and connection.in_atomic_block:
            written.append(0)
            connection.on_commit(lambda: None)
        result = execute(sql, params, many, context)
        if sql.startswith("INSERT") and many:
            # bulk_insert's rows, which an import counts as a quarter each.
            written[-1] += len(params) / 4
        elif sql.startswith("INSERT"):
            # SQLite has not counted them yet, and PostgreSQL is sent them as arrays.
            written[-1] += max(sql.count("(%s,"), context["cursor"].rowcount)
        return result

    with connection.execute_wrapper(count):
        yield written


@pytest.mark.django_db(transaction=True)
def test_no_transaction_of_an_upload_grows_with_the_file(club):
    games = [large_files.with_moves(1_000, str(number)) for number in range(6)]
    games += [record(id=f"short {number}") for number in range(600)]
    with rows_by_transaction() as written:
        upload = finished(confirmed_upload(club.season, BytesIO(lines(*games)), by=club.user))
    assert (upload.added, upload.problems()) == (606, [])
    assert MoveEntry.objects.count() == 6_000
    assert 1_000 < max(written) < 1.5 * BATCH_ROWS
    assert club.season.results.last().credits.exists()
    assert club.season.corrections.get().reason == "Imported games: 606"
