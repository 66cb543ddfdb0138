"""Two people have the same form open, and both save."""

from urllib.parse import urlencode

import pytest
from django.contrib.auth.models import User
from django.http import QueryDict

from games.leagues.admin.page import season_url
from games.leagues.admin.season.rules_form import SeasonForm
from games.leagues.services import seasons
from games.refused import Refused
from tests.support.games.leagues import Club, as_shown

pytestmark = pytest.mark.django_db


@pytest.fixture
def club(client):
    club = Club()
    client.force_login(club.user)
    return club


@pytest.mark.parametrize(
    "first",
    [
        {"bye_points": 7},
        {"win_points_good_5": 20},
        {"late_entry": ""},
        {"tiebreaks_0": "rating"},
        {"ends_at": "2040-01-01T10:00"},
        {"deck": "custom", "custom_roles": ["merlin", "assassin"]},
    ],
)
def test_changes_to_different_rules_are_both_kept(client, club, first):
    address = season_url(club.season, "rules")
    shown = as_shown(client, address)
    assert client.post(address, shown | first).status_code == 302
    expected = club.league.seasons.values().get() | {"no_show_penalty": 9}
    client.post(address, shown | {"no_show_penalty": 9})
    assert club.league.seasons.values().get() == expected
    assert club.season.corrections.first().details == "No-show: 3 → 9"


def test_changes_to_the_same_rule_are_asked_about_once(client, club):
    address = season_url(club.season, "rules")
    shown = as_shown(client, address)
    client.post(address, shown | {"bye_points": 7, "name": "Spring"})
    asked = client.post(address, shown | {"bye_points": 8})
    assert "Someone else has just saved this (Bye: 7)" in asked.text
    assert club.league.seasons.get().bye_points == 7
    client.post(address, asked.context["form"].data.dict())
    assert club.league.seasons.values_list("name", "bye_points").get() == ("Spring", 8)


def test_a_save_that_slips_in_before_the_lock_is_not_undone(client, club):
    typed = as_shown(client, season_url(club.season, "rules")) | {"bye_points": 8}
    form = SeasonForm(instance=club.season, data=QueryDict(urlencode(typed, doseq=True)))
    assert form.is_valid()
    club.league.seasons.update(merlin_bonus=4)
    with pytest.raises(Refused, match="same moment"):
        seasons.save_season(form.instance, amendment=form.amendment, by=club.user)


def test_a_stale_page_does_not_make_a_league_public_again(client, club):
    address = f"/admin/leagues/league/{club.league.pk}/settings/"
    client.post(address, as_shown(client, address) | {"is_public": "on"})
    stale = as_shown(client, address)
    client.post(address, stale | {"is_public": ""})
    client.post(address, stale | {"name": "Dames"})
    club.league.refresh_from_db()
    assert (club.league.name, club.league.is_public) == ("Dames", False)


def test_a_stale_page_does_not_make_someone_an_admin_again(admin_client):
    user = User.objects.create_superuser("ada")
    address = f"/admin/auth/user/{user.pk}/change/"
    page = admin_client.get(address)
    shown = page.context["adminform"].form["shown_values"].value()
    assert shown in page.text
    User.objects.filter(pk=user.pk).update(is_superuser=False)
    ticked = dict.fromkeys(["is_active", "is_staff", "is_superuser"], "on")
    admin_client.post(
        address, {"username": "ada", "first_name": "Ada", "shown_values": shown} | ticked
    )
    user.refresh_from_db()
    assert (user.first_name, user.is_superuser) == ("Ada", False)
