from collections.abc import Callable
from random import Random

from games.inference.computer import cards, excalibur, naming, plots, teams
from games.inference.computer.mind import Mind
from games.inference.level import Level
from games.rules.ahead.plots import PlotAhead, open_ahead
from games.rules.board import Phase
from games.rules.moves import SeatMove
from games.rules.view import View

_CHOICES: dict[Phase, Callable[[Mind], SeatMove]] = {
    Phase.GIVE: plots.give,
    Phase.PLOT: plots.decide,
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


def choose_ahead(view: View, rng: Random, level: Level = Level.STRONG) -> list[PlotAhead]:
    """What an awaited seat decides about its plot cards with its move, if that is a vote."""
    board, me = view.board, view.me
    assert me is not None
    if board.phase is not Phase.VOTE or all(ask.seat != me.seat for ask in open_ahead(board)):
        return []
    return plots.decide_ahead(Mind(view, rng, level))
