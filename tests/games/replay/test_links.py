import pytest

from games.models.loaded_game import LoadedGame
from games.replay.links import public_link, revoke_link
from tests.support.games.stored import dealt_game, play_on

pytestmark = pytest.mark.django_db


@pytest.fixture
def game(settings):
    settings.PUBLIC_URL = "https://avalon.example"
    return play_on(dealt_game()).game


def test_a_finished_game_has_a_link_that_opens(client, game):
    link = public_link(game)
    assert link == f"https://avalon.example/replay/{game.replay_token}/"
    assert client.get(link).status_code == 200


def test_there_is_no_link_without_a_public_address(settings, game):
    settings.PUBLIC_URL = ""
    assert public_link(game) is None


def test_a_revoked_link_is_gone(client, game):
    link = public_link(game)
    revoke_link(LoadedGame.read(game.pk))
    game.refresh_from_db()
    assert public_link(game) is None
    assert client.get(link).status_code == 404


def test_a_group_can_turn_its_links_off(client, game):
    link = public_link(game)
    game.group.shares_replays = False
    game.group.save()
    assert public_link(game) is None
    assert client.get(link).status_code == 404
