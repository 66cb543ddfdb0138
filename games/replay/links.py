"""The unguessable address at which anyone can watch a replay."""

from django.conf import settings
from django.urls import reverse

from games.access.links import site_url
from games.models import Game
from games.models.loaded_game import LoadedGame
from games.services.endings import new_replay_token


def is_shared(game: Game) -> bool:
    return bool(game.replay_token) and (game.group is None or game.group.shares_replays)


def public_link(game: Game) -> str | None:
    if not settings.PUBLIC_URL or not is_shared(game):
        return None
    return site_url() + reverse("replay", args=[game.replay_token])


def make_link(loaded: LoadedGame) -> None:
    """A link that was revoked stays dead: this is another."""
    loaded.game.replay_token = new_replay_token()
    loaded.save()


def revoke_link(loaded: LoadedGame) -> None:
    loaded.game.replay_token = ""
    loaded.save()
