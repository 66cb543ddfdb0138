import pytest
from django.contrib.auth.models import User
from django.test import Client

from tests.support.games.leagues import finish
from tests.support.games.stored import dealt_game

pytestmark = pytest.mark.django_db

RIGHTS = ("is_active", "is_staff", "is_superuser")


@pytest.mark.parametrize("right", RIGHTS)
def test_the_only_admin_cannot_lock_everyone_out(admin_client, admin_user, right):
    address = f"/admin/auth/user/{admin_user.pk}/change/"
    typed = {"username": "admin"} | {each: "on" for each in RIGHTS if each != right}
    assert "This is the only admin" in admin_client.post(address, typed).text
    assert User.objects.filter(**{right: True}).exists()
    User.objects.create_superuser("ada")
    admin_client.post(address, typed)
    assert not User.objects.filter(pk=admin_user.pk, **{right: True}).exists()


def test_the_only_admin_cannot_be_deleted(admin_client, admin_user):
    admin_client.post(f"/admin/auth/user/{admin_user.pk}/delete/", {"post": "yes"})
    chosen = {"action": "delete_selected", "_selected_action": admin_user.pk, "post": "yes"}
    admin_client.post("/admin/auth/user/", chosen)
    assert User.objects.get() == admin_user


def test_what_a_deleted_admin_did_stays_in_the_trails(admin_client, admin_user):
    game, ada, hers = finish(dealt_game()).game, User.objects.create_superuser("ada"), Client()
    hers.force_login(ada)
    hers.post(f"/admin/games/game/{game.pk}/do/revoke/")
    typed = {"username": "admin", "first_name": "Al"} | dict.fromkeys(RIGHTS, "on")
    hers.post(f"/admin/auth/user/{admin_user.pk}/change/", typed)
    admin_client.post(f"/admin/auth/user/{ada.pk}/delete/", {"post": "yes"}, follow=True)
    assert hers.get("/admin/").status_code == 302
    assert list(admin_client.get("/admin/auth/user/").context["cl"].result_list) == [admin_user]
    for trail in (f"games/game/{game.pk}/change", f"auth/user/{admin_user.pk}/history"):
        assert "ada (deleted)" in admin_client.get(f"/admin/{trail}/").text


def test_logging_in_at_the_log_in_page_leads_to_the_dashboard(client):
    User.objects.create_superuser("ada", password="grail and round table")
    typed = {"username": "ada", "password": "grail and round table"}
    assert client.post("/admin/login/", typed).url == "/admin/"
