"""How a lesson differs from any other game against computers. None of it reads their roles.

It has no clock. A step waits for the learner's move, or until they have read it. A step with
neither is played at once, and told with the next.
"""

from django.utils import timezone
from msgspec.structs import replace

from games.inference.lesson.topics import has_move, is_for_reading
from games.models.loaded_game import LoadedGame
from games.rules.moves import Propose, SeatMove
from games.rules.view import PlayerView


def learner_view(loaded: LoadedGame) -> PlayerView:
    return loaded.view(loaded.people[0])


def begin_step(loaded: LoadedGame) -> None:
    if loaded.setup.is_lesson and not is_for_reading(learner_view(loaded)):
        call_computers(loaded)


def call_computers(loaded: LoadedGame) -> None:
    loaded.game.computers_move_at = loaded.game.computers_move_at or timezone.now()


def is_passing(loaded: LoadedGame) -> bool:
    """The present step is one that needs no message."""
    if not (loaded.setup.is_lesson and loaded.is_playing):
        return False
    view = learner_view(loaded)
    return not (has_move(view) or is_for_reading(view))


def taking_learner_along(loaded: LoadedGame, move: SeatMove) -> SeatMove:
    """A computer's move. Every team that it proposes for a lesson's first quest has the learner."""
    if not (isinstance(move, Propose) and loaded.setup.is_lesson) or loaded.board.quests_played:
        return move
    return replace(move, team=tuple(sorted((move.seat, learner_view(loaded).me.seat))))
