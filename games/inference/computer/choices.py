from collections.abc import Callable
from random import Random

from games.inference.computer import cards, excalibur, naming, teams
from games.inference.computer.mind import Mind
from games.inference.level import Level
from games.rules.board import Phase
from games.rules.moves import SeatMove
from games.rules.view import View

_CHOICES: dict[Phase, Callable[[Mind], SeatMove]] = {
    Phase.PROPOSE: lambda mind: excalibur.hand_over(mind, teams.propose(mind)),
    Phase.VOTE: teams.vote,
    Phase.QUEST: cards.play_card,
    Phase.EXCALIBUR: excalibur.flip,
    Phase.LADY: naming.inspect,
    Phase.ASSASSIN: naming.assassinate,
}


def choose_move(view: View, rng: Random, level: Level = Level.STRONG) -> SeatMove:
    """A legal move for the view's seat, which must be awaited."""
    mind = Mind(view, rng, level)
    return _CHOICES[view.board.phase](mind)
