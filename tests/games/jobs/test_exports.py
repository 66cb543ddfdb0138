import gzip
from datetime import timedelta
from io import BytesIO

import pytest
import time_machine
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone
from openpyxl import load_workbook

from avalon_site.backups.writing import write_backup
from games.admin.parts import exports
from games.jobs import running
from games.jobs.running import run_jobs, take_turn
from games.models import Job, JobState
from games.records import exporting
from games.services.people.players import erase_if_free
from tests.support.games.leagues import Club
from tests.support.games.stored import make_player

GAMES = "/admin/games/game/export."
EXPORTS = [
    f"{GAMES}jsonl",
    f"{GAMES}csv?o=1",
    f"{GAMES}xlsx",
    "/admin/games/player/export.csv?o=-2",
    "/admin/games/group/export.csv",
]


@pytest.fixture
def club(client, db):
    Club(name="Rivals").game()
    club = Club()
    for seed in range(3):
        club.game(seed=seed)
    client.force_login(club.user)
    return club


@pytest.fixture
def ask(client, monkeypatch):
    def as_a_job(address):
        with monkeypatch.context() as patch:
            patch.setattr(exports, "SHORT_LIST", 0)
            patch.setattr(exports, "FEW_RECORDS", 0)
            return client.get(address).url

    return as_a_job


def download(client, page):
    return client.get(page.replace("/change/", "/download/"))


def held_in(response):
    content = response.getvalue()
    if content.startswith(b"PK"):
        return str(list(load_workbook(BytesIO(content)).active.values))
    return content.decode()


@pytest.mark.parametrize("address", EXPORTS)
def test_a_job_ends_in_the_same_file_as_a_short_list(client, club, ask, monkeypatch, address):
    monkeypatch.setattr(running, "TURN_SECONDS", 0)
    monkeypatch.setattr(exporting, "BATCH", 2)
    monkeypatch.setattr(exports, "ROWS_A_BATCH", 2)
    direct, page = client.get(address), ask(address)
    assert ask(address) == page == download(client, page).url
    while not (job := Job.objects.get()).has_ended:
        take_turn(job, seconds=0)
    made = download(client, page)
    assert held_in(made) == held_in(direct)
    for header in ("Content-Type", "Content-Disposition"):
        assert made[header] == direct[header]


def test_it_has_the_rows_that_were_listed_when_it_was_asked_for(client, club, ask):
    page = ask(f"{GAMES}jsonl")
    club.game()
    run_jobs()
    assert len(held_in(download(client, page)).splitlines()) == 3


def test_only_its_owner_while_still_an_organiser_and_superusers_see_it(
    client, admin_client, club, ask
):
    page = ask(f"{GAMES}csv")
    run_jobs()
    (colleague := Client()).force_login(Club(name="Others").user)

    def sees(visitor):
        listed = page in visitor.get("/admin/games/job/").text
        answers = [visitor.get(page), visitor.get(f"{page}?card"), download(visitor, page)]
        return {listed, *(answer.status_code == 200 for answer in answers)}

    assert (sees(client), sees(admin_client), sees(colleague)) == ({True}, {True}, {False})
    club.league.organisers.clear()
    assert sees(client) == {False}


def test_a_superusers_export_is_not_made_once_they_are_only_an_organiser(client, club, ask):
    User.objects.update(is_superuser=True)
    ask(f"{GAMES}csv")
    User.objects.update(is_superuser=False)
    run_jobs()
    assert Job.objects.get().state == JobState.FAILED


@pytest.mark.parametrize("address", EXPORTS[:4])
def test_a_download_is_made_again_without_someone_who_is_erased(client, club, ask, address):
    player = club.people[1]
    page = ask(address)
    run_jobs()
    assert player.name in held_in(download(client, page))
    erase_if_free(make_player("A stranger"))
    assert Job.objects.get().has_ended
    erase_if_free(player)
    assert not Job.objects.get().chunks.filter(is_output=True).exists()
    run_jobs()
    text = held_in(download(client, page))
    assert (player.name in text, "Former player" in text) == (False, True)


def test_one_too_many_is_refused_with_a_message(client, club, ask):
    *_pages, last = (ask(address) for address in EXPORTS[:4])
    assert "3 jobs under way" in client.get(last).text


def test_an_account_can_be_deleted_with_its_jobs(admin_client, club, ask):
    ask(f"{GAMES}csv")
    admin_client.post(f"/admin/auth/user/{club.user.pk}/delete/", {"post": "yes"})
    assert not Job.objects.exists()


def test_a_backup_leaves_jobs_out(club, ask):
    ask(f"{GAMES}csv")
    write_backup(file := BytesIO())
    assert b'{"table":"games_job' not in gzip.decompress(file.getvalue())


def test_the_dashboard_says_when_nothing_takes_jobs(admin_client, club, ask):
    ask(f"{GAMES}csv")
    assert "Not being done" not in admin_client.get("/admin/").text
    with time_machine.travel(timezone.now() + timedelta(minutes=1)):
        assert "Not being done" in admin_client.get("/admin/").text
