import re

import pytest

from games.leagues.admin.page import season_url
from games.leagues.admin.people import names_form
from games.leagues.admin.people.names_form import NamesForm
from games.leagues.links import standings_path
from games.leagues.models import Guest, Merge
from games.leagues.services.people import entries
from games.leagues.services.people.typed import Typed
from games.models import Player
from tests.support.games.leagues import Club, as_shown, on_telegram

pytestmark = pytest.mark.django_db


@pytest.fixture
def club(client):
    club = Club()
    client.force_login(club.user)
    return club


def post(client, club, page="players", *more, **data):
    return client.post(season_url(club.season, page, *more), data, follow=True)


def test_a_typed_name_becomes_a_guest_and_a_known_one_is_asked_about(client, club):
    assert (
        "Ida Ray · guest is entered"
        in post(client, club, do="guest", name=" Ida  Ray (guest)").text
    )
    asked = post(client, club, do="guest", name="ida")
    assert "Who is this?" in asked.text
    assert "Say who this is" in post(client, club, do="confirm", name="ida", who_0="").text
    assert Guest.objects.count() == 1
    post(client, club, do="confirm", name="ida", who_0="new")
    assert len(club.standings) == 2
    assert b'"Ida Ray","Guest"' in client.get("/admin/games/player/export.csv").getvalue()
    assert "Type a name" in post(client, club, do="guest", name="(guest)").text


def test_a_stranger_cannot_be_picked_or_looked_at(client, club):
    stranger, theirs = on_telegram("Wanda"), Club(name="Rivals").guest("Wendel")
    guest = club.guest("Ida")
    for other in (stranger, theirs):
        assert client.get(season_url(club.season, "person", other.pk)).status_code == 404
        post(client, club, "person", guest.pk, do="merge", player=other.pk, reason="Same")
        post(client, club, do="confirm", name="Ida", who_0=other.pk)
    assert list(club.standings) == [guest.pk]


def test_all_of_a_roster_can_be_chosen_and_drawn(client):
    club = Club(8)
    client.force_login(club.user)
    entries.enter_listed(club.season, [player.pk for player in club.people])
    listed = [*club.people, *(club.guest(f"Visitor {number}") for number in range(15))]
    round = club.round(club.people[:1])
    page = client.get(season_url(club.season, "round_players", 1)).text
    assert all(player.name in page for player in listed)
    post(client, club, "round_players", 1, do="save", players=[player.pk for player in listed])
    post(client, club, "round", 1, do="draw")
    assert round.check_ins.exclude(table=None).count() == 23


def test_a_guest_is_renamed_in_their_games_too(client, club):
    guest = club.guest("Ida")
    club.game([*club.people[:4], guest])
    address = season_url(club.season, "person", guest.pk)
    shown = as_shown(client, address) | {"telegram": ""}
    assert "is not a username" in client.post(address, shown | {"telegram": "?!"}).text
    assert "Put usernames" in client.post(address, shown | {"name": "Ida @ida_r"}).text
    client.post(address, shown | {"name": "Ida Ray", "telegram": "Ida_R 5550001"})
    assert Guest.objects.values_list("username", "telegram_id").get() == ("ida_r", 5550001)
    assert guest.seats.get().name == Player.objects.get(pk=guest.pk).name == "Ida Ray"


def test_rows_are_merged_and_parted_on_a_persons_page(client, club):
    guest, player = club.guest("Ida"), club.people[0]
    page = post(client, club, "person", guest.pk, do="merge", player=player.pk, reason="One")
    assert "they are also" in page.text
    made = Merge.objects.get()
    assert "has been merged" in post(client, club, do="remove", id=guest.pk).text
    trail = client.get(season_url(club.season, "corrections")).text
    assert re.search(r"Rows merged.*Ida.*Knights 0", trail, re.DOTALL)
    assert "Parted." in post(client, club, "person", player.pk, do="part", id=made.pk).text
    assert "already been" in post(client, club, "person", player.pk, do="part", id=made.pk).text


def test_a_match_by_name_is_answered_once(client, club):
    for name in ("Ida", "Jo", "Kit"):
        club.guest(name)
        entries.enter(club.season, on_telegram(name))
    card = client.get(season_url(club.season, "players")).context["doubles"]
    assert "3 names to confirm" in client.get(season_url(club.season)).text
    post(client, club, do="different", id=card.plain[0])
    assert "already been answered" in post(client, club, do="same", id=card.plain[0]).text
    assert post(client, club, do="same", id=card.plain).context["doubles"].rows == []
    assert len(club.standings) == 4


def test_namesakes_are_told_apart_in_public_without_their_usernames(client, club):
    twins = [on_telegram("Alex", username) for username in ("secret_a", "secret_b")]
    round = club.published([*club.people[:3], *twins])
    club.season.corrections.create(kind="adjust", player=twins[1], points=1, reason="Why")
    assert "Alex (2)" in client.get(season_url(club.season, "corrections")).context["rows"][0][1]
    club.game([*club.people[:3], *twins], topic=1)
    home = standings_path(club.season)
    for tail in ("", "games/", f"rounds/{round.number}/", "standings.csv"):
        text = client.get(home + tail).getvalue().decode()
        assert ("Alex (1)" in text, "Alex (2)" in text, "secret" in text) == (True, True, False), (
            tail
        )
    assert "Alex (2)" in client.get(f"{home}players/{twins[1].pk}/").text


def test_a_name_that_a_roster_repeats_is_a_question(club):
    listed = [Typed("Sam"), Typed("Ida"), Typed("SAM")]
    assert not NamesForm(club.league, listed, is_roster=True, data={}).is_valid()
    for answer, count in (("out", 2), ("new", 3)):
        form = NamesForm(club.league, listed, is_roster=True, data={"who_2": answer})
        assert form.is_valid()
        assert form.chosen() == [None] * count


def test_a_long_list_has_fields_only_for_its_questions(club, monkeypatch):
    monkeypatch.setattr(names_form, "MOST_FIELDS", 2)
    ida = club.guest("Ida Ray")
    listed = [Typed("Ida Ray", "ida_r"), Typed("Ray"), Typed("Jo")]
    form = NamesForm(club.league, listed, data={"who_1": "new"})
    assert (list(form.fields), form.is_valid()) == (["who_1"], True)
    assert form.save()[0] == Guest.objects.get(username="ida_r").pk == ida.pk
    assert "3 names are not clear" in str(
        NamesForm(club.league, [Typed("Ida")] * 3, data={}).errors
    )
