import pytest
from django.utils import timezone

from games.models import Game, Status
from games.models.loaded_game import LoadedGame
from games.services import clock
from tests.support.games.histories import assassin_names, ended
from tests.support.games.stored import dealt_game

pytestmark = pytest.mark.django_db


@pytest.fixture
def loaded():
    loaded = dealt_game()
    clock.start(loaded, timezone.now())
    loaded.save()
    Game.objects.update(changed_at=None)
    return loaded


def do(client, loaded, verb):
    return client.post(f"/admin/games/game/{loaded.game.pk}/do/{verb}/", follow=True)


def test_an_admin_pauses_and_resumes_and_the_group_is_told(admin_client, loaded):
    page = do(admin_client, loaded, "pause").text
    paused = LoadedGame.read(loaded.game.pk)
    assert paused.is_paused
    assert paused.game.changed_at
    assert "admin</bdi> (admin)" in page
    do(admin_client, loaded, "resume")
    assert not LoadedGame.read(loaded.game.pk).is_paused


def test_who_extended_a_step_is_shown_only_after_the_game(admin_client, loaded):
    assert "admin</bdi> (admin)" not in do(admin_client, loaded, "extend").text
    assert Game.objects.get().deadline > loaded.game.deadline
    assert do(admin_client, loaded, "cancel").text.count("admin</bdi> (admin)") == 2


def test_cancelling_asks_first(admin_client, loaded):
    asked = admin_client.get(f"/admin/games/game/{loaded.game.pk}/do/cancel/")
    assert "cannot be undone" in asked.text
    assert Game.objects.get().status == Status.PLAYING
    do(admin_client, loaded, "cancel")
    assert Game.objects.get().status == Status.CANCELLED


def test_a_refusal_says_why(admin_client):
    assert "This game is over." in do(admin_client, ended(assassin_names(0)), "pause").text


def test_a_revoked_link_stops_working_and_the_admins_replay_does_not(admin_client, client):
    loaded = ended(assassin_names(0))
    public = f"/replay/{loaded.game.replay_token}/"
    assert client.get(public).status_code == 200
    assert "Public link revoked" in do(admin_client, loaded, "revoke").text
    assert client.get(public).status_code == 404
    assert admin_client.get(f"/admin/games/game/{loaded.game.pk}/replay/").status_code == 200


@pytest.mark.parametrize("model", ["game", "player", "group"])
def test_history_cannot_be_edited_or_deleted(admin_client, model):
    game = ended(assassin_names(0)).game
    pk = {"game": game.pk, "player": game.host_id, "group": game.group_id}[model]
    for page in ("add/", f"{pk}/change/", f"{pk}/delete/"):
        assert admin_client.post(f"/admin/games/{model}/{page}", {"post": "yes"}).status_code == 403
    selected = {"action": "delete_selected", "_selected_action": pk, "post": "yes"}
    admin_client.post(f"/admin/games/{model}/", selected)
    assert Game.objects.get().status == Status.FINISHED
