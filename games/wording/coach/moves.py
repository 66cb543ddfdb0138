"""What a player chose, and what would have been better."""

from collections.abc import Callable, Iterable
from typing import assert_never

from django.utils.translation import gettext as _

from games.inference.decisions import ChosenMove, Decision
from games.rules.moves import (
    Assassinate,
    CastVote,
    Flip,
    GivePlot,
    Inspect,
    KeepPlot,
    PlayCard,
    PlayPlot,
    Propose,
)
from games.wording.variants.ladies import lady_name
from games.wording.variants.plots import plot_name

Names = Callable[[Iterable[int]], str]


def occasion(decision: Decision) -> str:
    move, board = decision.move, decision.view.board
    if isinstance(move, Assassinate):
        return _("The assassination")
    if isinstance(move, Inspect):
        return lady_name(board.options)
    proposal = move if isinstance(move, Propose) else board.proposal
    assert proposal is not None
    assert proposal.quest is not None
    quest = proposal.quest
    if isinstance(move, Propose | CastVote | PlayPlot):
        numbers = {"quest": quest + 1, "attempt": board.rejections + 1}
        return _("Quest %(quest)d, team %(attempt)d") % numbers
    return _("Quest %(quest)d") % {"quest": quest + 1}


def chosen_line(decision: Decision, names: Names) -> str:
    move, team = decision.move, {"team": names(decision.view.board.team)}
    match move:
        case Propose(excalibur=int(holder)):
            text = _("You proposed %(team)s, with Excalibur for %(name)s.")
            return text % {"team": names(move.team), "name": names([holder])}
        case Propose():
            return _("You proposed %(team)s.") % {"team": names(move.team)}
        case CastVote():
            text = _("You approved %(team)s.") if move.approve else _("You rejected %(team)s.")
            return text % team
        case PlayCard():
            return _("You played Success.") if move.success else _("You played Fail.")
        case Flip(target=int(target)):
            return _("You flipped the card of %(name)s.") % {"name": names([target])}
        case Flip():
            return _("You left Excalibur unused.")
        case Inspect():
            return _("You inspected %(name)s.") % {"name": names([move.target])}
        case PlayPlot():
            text = _("You played %(card)s against this team: %(team)s.")
            return text % {"card": plot_name(move.card), **team}
        case GivePlot() | KeepPlot():
            raise AssertionError("The coach judges only a plot card that overturns a team.")
        case Assassinate():
            return _("You named %(name)s.") % {"name": names(move.named)}
        case _:
            assert_never(move)


def better_line(move: ChosenMove, names: Names) -> str:
    match move:
        case Propose(excalibur=int(holder)):
            text = _("Better: propose %(team)s, with Excalibur for %(name)s.")
            return text % {"team": names(move.team), "name": names([holder])}
        case Propose():
            return _("Better: propose %(team)s.") % {"team": names(move.team)}
        case CastVote():
            return _("Better: approve it.") if move.approve else _("Better: reject it.")
        case PlayCard():
            return _("Better: play Success.") if move.success else _("Better: play Fail.")
        case Flip(target=int(target)):
            return _("Better: flip the card of %(name)s.") % {"name": names([target])}
        case Flip():
            return _("Better: leave Excalibur unused.")
        case Inspect():
            return _("Better: inspect %(name)s.") % {"name": names([move.target])}
        case KeepPlot():
            return _("Better: keep %(card)s.") % {"card": plot_name(move.card)}
        case GivePlot() | PlayPlot():
            raise AssertionError("The coach never advises it.")
        case Assassinate():
            return _("Better: name %(name)s.") % {"name": names(move.named)}
        case _:
            assert_never(move)
