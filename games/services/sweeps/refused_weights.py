"""Telling a table that its computer players cannot move until the site's weights are mended."""

from django.db import transaction

from games.models.loaded_game import LoadedGame
from games.services import hooks

# By game. Weights are mostly mended with a restart, after which a refusal is news again.
_told: set[int] = set()


def require_weights(loaded: LoadedGame) -> None:
    """Call it whether or not a computer is awaited, since that may be secret."""
    # NumPy is loaded only on sites where computers play.
    from games.inference.learning.weights_file import WeightsRefused, shipped
    from games.inference.networks import BLUEPRINTS

    try:
        for blueprint in BLUEPRINTS:
            shipped(blueprint)
    except WeightsRefused:
        if loaded.game.pk not in _told:
            with transaction.atomic():
                for each in hooks.installed():
                    each.computers_held_up(loaded)
            _told.add(loaded.game.pk)
        raise
    _told.discard(loaded.game.pk)
