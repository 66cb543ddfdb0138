"""A form that comes twice counts once."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from copy import copy

import pytest
import time_machine
from django.db import connection
from django.test import Client
from django.utils import timezone

from games.forms.models import FormReceipt
from games.forms.once import LONGEST_WAIT
from games.leagues.admin.page import season_url
from games.leagues.admin.season import corrections
from tests.support.games.leagues import Club
from tests.support.games.stored import dealt_game

pytestmark = pytest.mark.django_db


@pytest.fixture
def club(client):
    club = Club()
    club.game()
    client.force_login(club.user)
    return club


def token_at(client, address):
    found = re.search(r'"csrfmiddlewaretoken" value="(\w+)"', client.get(address).text)
    return {"csrfmiddlewaretoken": found[1]}


def adjustment(client, club):
    address = season_url(club.season, "corrections")
    typed = {"do": "save", "player": club.people[1].pk, "points": 2, "reason": "Cake"}
    return address, typed | token_at(client, address)


def test_a_double_tap_on_adjust_counts_once(client, club):
    form = adjustment(client, club)
    first, second = client.post(*form), client.post(*form, follow=True)
    assert second.redirect_chain == [(first.url, 302)]
    assert "counts once" in second.text
    assert "The points are adjusted" in second.text
    assert club.season.corrections.count() == 1


def test_the_same_again_from_a_new_page_or_something_else_from_the_old_is_done(client, club):
    address, typed = adjustment(client, club)
    client.post(address, typed)
    client.post(address, typed | {"points": 3})
    client.post(*adjustment(client, club))
    assert club.season.corrections.count() == 3


def test_a_double_tap_on_pause_is_no_error(admin_client):
    game = dealt_game().game
    form = token_at(admin_client, f"/admin/games/game/{game.pk}/change/")
    for _tap in range(2):
        page = admin_client.post(f"/admin/games/game/{game.pk}/do/pause/", form, follow=True)
    assert "already paused" not in page.text
    assert game.notices.count() == 1


def test_what_was_refused_is_refused_again_and_not_called_done(client, club):
    address = f"/admin/leagues/league/{club.league.pk}/settings/"
    leave = {"do": "remove_organiser", "id": club.people[0].pk} | token_at(client, address)
    adjust, typed = adjustment(client, club)
    for _tap in range(2):
        assert "needs an organiser" in client.post(address, leave, follow=True).text
        assert "Give some points" in client.post(adjust, typed | {"points": 0}).text
    assert not FormReceipt.objects.exists()


def test_what_failed_halfway_is_not_done_again(client, club, monkeypatch):
    adjust = corrections.adjust
    monkeypatch.setattr(corrections, "adjust", lambda *of, **how: [adjust(*of, **how), 1 / 0])
    client.raise_request_exception, form = False, adjustment(client, club)
    assert client.post(*form).status_code == 500
    with time_machine.travel(timezone.now() + 2 * LONGEST_WAIT):
        assert "may have been done" in client.post(*form, follow=True).text
    assert club.season.corrections.count() == 1


def test_a_stranger_leaves_no_receipt(client):
    client.post("/admin/leagues/league/", token_at(client, "/admin/login/"))
    assert not FormReceipt.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_taps_that_arrive_together_count_once(client, club):
    form = adjustment(client, club)

    def tap(_number):
        phone = Client()
        phone.cookies = copy(client.cookies)
        with closing(connection):
            return phone.post(*form).status_code

    with ThreadPoolExecutor(4) as taps:
        assert set(taps.map(tap, range(4))) == {302}
    assert club.season.corrections.count() == 1
