import re
from datetime import timedelta
from html import unescape

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from games.access.accounts import account_of
from games.access.models import Adminship
from games.conduct.models import Ban, Report
from games.conduct.services.reports import file_report
from games.models import Seat
from games.services import moderation
from tests.support.games.leagues import Club
from tests.support.games.stored import dealt_game, make_group, make_player

pytestmark = pytest.mark.django_db

BANS, REPORTS = "/admin/conduct/ban/", "/admin/conduct/report/"


@pytest.fixture
def loaded():
    people = [make_player(name) for name in ("Ann", "Bob", "Cyd", "Dev", "Eli")]
    return dealt_game(people, group=make_group("Friends"))


def called(loaded, name):
    return next(seat.player for seat in loaded.seats if seat.name == name)


def logged_in(user):
    client = Client()
    client.force_login(user)
    return client


def admin_of(group, player):
    account = account_of(player)
    Adminship.objects.create(account=account, group=group, confirmed_at=timezone.now())
    return logged_in(account.user)


def ban(client, group, person, **more):
    return client.post(
        f"{BANS}new/", {"group": group.pk, "person": person, **more}, follow=True
    ).text


def test_an_admin_bans_changes_and_lifts(loaded):
    group = loaded.game.group
    zed = admin_of(group, make_player("Zed"))
    page = ban(zed, group, " bob ", length="2 Days", reason="<spam>")
    assert "Bob is banned." in page
    assert "&lt;spam&gt;" in page
    assert Seat.objects.get(is_barred=True).name == "Bob"
    change = unescape(re.search(r'href="([^"]*)">Change', page)[1])
    assert (
        "is changed" in zed.post(change, zed.get(change).context["form"].initial, follow=True).text
    )
    assert Ban.objects.get().until > timezone.now() + timedelta(hours=46)
    bob = f"Bob #{called(loaded, 'Bob').pk}"
    assert "is changed" in ban(zed, group, bob, seen=Ban.objects.get().version)
    made = Ban.objects.get()
    assert (made.until, made.reason, made.author) == (None, "<spam>", "Zed")
    assert "No bans" in zed.get(BANS, {"q": "Cyd"}).text
    lift = f"{BANS}{made.pk}/lift/"
    assert "Lifted" not in zed.get(lift, follow=True).text
    assert "may play in Friends again" in zed.post(lift, follow=True).text
    assert "Lifted by <bdi>Zed" in zed.get(BANS, {"ended": 1, "q": "BOB"}).text
    ban(zed, group, "Bob")
    assert "had already ended" in zed.post(lift, follow=True).text
    assert Ban.objects.in_force().exists()


def test_a_form_that_is_refused_says_why_and_keeps_what_was_typed(loaded):
    group = loaded.game.group
    zed = admin_of(group, make_player("Zed"))
    admin_of(group, called(loaded, "Ann"))
    make_player("Stranger")
    for person, length, cause in [
        ("Stranger", "", "Nobody by that name"),
        ("Bob Smith", "", "Nobody by that name"),
        ("Ann", "", "cannot be banned"),
        ("Bob", "soon", "as a length"),
    ]:
        page = ban(zed, group, person, length=length, reason="kept")
        assert cause in page
        assert 'value="kept"' in page
        assert f'"{group.pk}" selected' in page
    assert not Ban.objects.exists()


@pytest.mark.parametrize("who", ["playing admin", "playing superuser", "unknown superuser"])
def test_whoever_may_be_playing_takes_no_seat_by_a_ban(loaded, who):
    group = loaded.game.group
    client = admin_of(group, called(loaded, "Ann"))
    User.objects.update(is_superuser="superuser" in who)
    if who == "unknown superuser":
        client = logged_in(User.objects.create_superuser("root"))
    assert "They keep their seat" in ban(client, group, "Bob")
    assert not Seat.objects.exclude(vacancy="").exists()


def test_a_report_shows_to_whoever_may_be_playing_only_once_the_game_has_ended(loaded):
    group, (ann, bob, cyd) = loaded.game.group, (called(loaded, n) for n in ("Ann", "Bob", "Cyd"))
    made = Report(group=group, reporter=bob, player=cyd, words="I am Merlin", is_private=True)
    file_report(made, [])
    playing = [admin_of(group, ann), logged_in(User.objects.create_superuser("root"))]
    onlooker = admin_of(group, make_player("Zed"))
    assert all("No reports" in client.get(REPORTS).text for client in playing)
    page = onlooker.get(REPORTS).text
    assert "show when the game ends" in page
    assert "Merlin" not in page
    moderation.cancel(loaded)
    assert all("I am Merlin" in client.get(REPORTS).text for client in (*playing, onlooker))
    assert "No reports" in admin_of(group, cyd).get(REPORTS).text


def test_neither_an_organiser_nor_another_groups_admin_sees_or_changes_anything():
    club = Club()
    club.game()
    sam = club.people[1]
    made = Ban.objects.create(group=club.group, player=sam)
    Report.objects.create(group=club.group, reporter=club.people[2], player=sam)
    organiser, other = logged_in(club.user), admin_of(make_group("Other"), make_player("Zed"))
    assert BANS not in organiser.get("/admin/").text
    assert BANS in other.get("/admin/").text
    for address in (BANS, REPORTS, f"{BANS}new/", f"{BANS}{made.pk}/lift/"):
        assert organiser.post(address).status_code == 403
    assert "No bans" in other.get(BANS).text
    assert "No reports" in other.get(REPORTS).text
    assert other.post(f"{BANS}{made.pk}/lift/").status_code == 404
    assert "Select a valid choice" in ban(other, club.group, club.people[2].name)
    assert Ban.objects.get().is_in_force


def test_someone_who_never_played_has_a_page_for_the_admins_who_see_why(loaded):
    group, (troll, pest) = loaded.game.group, map(make_player, ("Troll", "Pest"))
    Ban.objects.create(group=group, player=troll)
    file_report(Report(group=group, reporter=called(loaded, "Bob"), player=pest), [])
    pages = [f"/admin/games/player/{each.pk}/change/" for each in (troll, pest)]
    zed = admin_of(group, make_player("Zed"))
    assert pages[0] in zed.get(BANS).text
    assert pages[1] in zed.get(REPORTS).text
    for client, statuses in [
        (zed, [200, 200]),
        (admin_of(group, called(loaded, "Ann")), [200, 404]),
        (admin_of(make_group("Other"), make_player()), [404, 404]),
    ]:
        assert [client.get(page).status_code for page in pages] == statuses
