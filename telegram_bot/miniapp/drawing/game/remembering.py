"""Drawing once what is asked for again, by each page that opens and each lifting of the cover."""

from collections.abc import Callable
from functools import lru_cache, wraps

from django.utils.translation import get_language

from games.facts.public import GameFacts
from games.rules.view import View

Drawing = Callable[[View, GameFacts], dict[str, str]]


def remembered(most: int) -> Callable[[Drawing], Drawing]:
    """The whole view is in the key, so nobody can be given what another's view drew."""

    def remember(draw: Drawing) -> Drawing:
        @lru_cache(maxsize=most)
        def draw_in(_language: str, view: View, game: GameFacts) -> dict[str, str]:
            return draw(view, game)

        @wraps(draw)
        def recall(view: View, game: GameFacts) -> dict[str, str]:
            return dict(draw_in(get_language(), view, game))

        return recall

    return remember
