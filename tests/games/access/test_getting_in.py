from datetime import timedelta
from io import StringIO

import pytest
import time_machine
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from games.access.links import first_admin_link, link_lines, login_link, site_url
from games.access.models import LoginLink

pytestmark = pytest.mark.django_db
PASSWORD = "grail and round table"
NEW_ADMIN = {"username": "ada", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture(autouse=True)
def ada(request):
    if "first_admin" not in request.node.name:
        return User.objects.create_superuser("ada", password=PASSWORD)


def printed_link(*arguments):
    call_command("admin_link", *arguments, stdout=(out := StringIO()))
    return next(word for word in out.getvalue().split() if "/enter/" in word)


def log_in(client, password, username="ada", **headers):
    return client.post("/admin/login/", {"username": username, "password": password}, **headers)


def lock_out(client):
    for attempt in range(5):
        response = log_in(client, "wrong", REMOTE_ADDR=f"192.0.2.{attempt}")
    assert response.status_code == 429


def test_the_first_admin_is_created_and_logged_in(client):
    assert client.post(printed_link(), NEW_ADMIN).url == "/admin/"
    assert get_user(client).is_superuser
    assert first_admin_link() is None


def test_a_weak_password_does_not_use_up_the_first_admin_link(client):
    link = first_admin_link()
    refused = client.post(link, NEW_ADMIN | {"password1": "123", "password2": "123"})
    assert "too short" in refused.text
    assert client.post(link, NEW_ADMIN).status_code == 302


def test_the_first_admin_link_dies_once_there_is_an_admin(client):
    link = first_admin_link()
    User.objects.create_superuser("other")
    assert client.post(link, NEW_ADMIN).status_code == 410


def test_a_link_survives_previews_and_works_once(client, ada):
    link = login_link(ada, leads_to="/admin/games/game/")
    assert client.head(link).status_code == client.get(link).status_code == 200
    assert get_user(client).is_anonymous
    assert client.post(link).url == "/admin/games/game/"
    assert get_user(client) == ada
    assert Client().post(link).status_code == 410


def test_another_site_cannot_press_the_button(ada):
    assert Client(enforce_csrf_checks=True).post(login_link(ada)).status_code == 403


def test_a_link_runs_out(client, ada):
    link = login_link(ada)
    with time_machine.travel(timezone.now() + timedelta(minutes=16)):
        assert client.post(link).status_code == 410


def test_a_link_dies_with_a_newer_one_or_with_its_account(client, ada):
    older, newer = login_link(ada), login_link(ada)
    assert client.post(older).status_code == 410
    User.objects.update(is_active=False)
    assert client.post(newer).status_code == 410


def test_a_key_is_neither_stored_nor_logged(client, ada, caplog):
    link = login_link(ada)
    key = link.partition("key=")[2]
    assert key not in str(list(LoginLink.objects.values()))
    client.post(link)
    client.post(link)
    assert "/enter/" in caplog.text
    assert key not in caplog.text


def test_failed_log_ins_lock_the_account_from_every_address_for_a_while(client):
    lock_out(client)
    assert "avalon admin_link" in log_in(client, PASSWORD, REMOTE_ADDR="192.0.2.99").text
    assert log_in(client, PASSWORD, " ａda ").status_code == 429
    with time_machine.travel(timezone.now() + timedelta(minutes=16)):
        assert log_in(client, PASSWORD).status_code == 302


def test_a_lock_spares_other_accounts_behind_the_same_proxy(client):
    User.objects.create_superuser("bea", password=PASSWORD)
    lock_out(client)
    assert log_in(client, PASSWORD, "bea", REMOTE_ADDR="192.0.2.4").status_code == 302


def test_a_locked_out_admin_gets_back_in_and_chooses_a_new_password(client):
    lock_out(client)
    chosen = dict.fromkeys(("new_password1", "new_password2"), "lady of the lake")
    client.post(printed_link("ADA"), chosen)
    assert client.get("/admin/").status_code == 200
    assert log_in(Client(), "lady of the lake").status_code == 302


def test_empty_boxes_keep_the_old_password(client):
    client.post(printed_link(), {"new_password1": "", "new_password2": ""})
    assert get_user(client).check_password(PASSWORD)


def test_an_unknown_name_is_answered_with_the_known_ones():
    with pytest.raises(CommandError, match=r"no admin named 'bob'\. Admins: ada"):
        printed_link("bob")


@pytest.mark.parametrize(
    ("host", "public", "address", "hint"),
    [
        ("127.0.0.1", "", "http://127.0.0.1:8123", "ssh -L 8123:127.0.0.1:8123"),
        ("0.0.0.0", "", "http://127.0.0.1:8123", "ssh -L 8123:127.0.0.1:8123"),
        ("::1", "", "http://[::1]:8123", "ssh -L 8123:[::1]:8123"),
        ("127.0.0.1", "https://avalon.example", "https://avalon.example", ""),
    ],
)
def test_links_name_an_address_that_a_browser_can_reach(settings, ada, host, public, address, hint):
    settings.HOST, settings.PORT, settings.PUBLIC_URL = host, 8123, public
    text = "\n".join(link_lines(login_link(ada)))
    assert site_url() == address
    assert f"{address}/enter/" in text
    assert hint in text if hint else "ssh" not in text
