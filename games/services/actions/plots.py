"""A holder decides about plot cards before being asked. Nobody else can tell that they have.

A press that comes just as the game has got round to asking them is the move itself.
"""

from django.utils.translation import gettext as _

from games.models import Player
from games.models.loaded_game import LoadedGame
from games.rules.ahead.plots import PlotAhead, open_ahead
from games.rules.board import Board, Phase
from games.rules.board.hands import decided_since_vote, would_end_game
from games.rules.moves import KeepPlot, PlayPlot
from games.rules.refusals import IllegalMove, Reason
from games.rules.variants.plots import PLOT_CARDS
from games.rules.view import PlayerView
from games.services import play
from games.services.actions.ahead import seat_held
from games.services.actions.checks import Seen, is_of_latest_team
from games.services.actions.turns import Confirmed, StepOver, outcome_of
from games.wording.refusals import refusing


def play_ahead(
    loaded: LoadedGame, player: Player | None, seen: Seen, edit: PlotAhead
) -> Confirmed | None:
    """Or withdraw that. There is an outcome only if the card has been played at once."""
    view = _holder(loaded, player, seen)
    with refusing():
        if edit.play and edit.card == _asked_about(view):
            if _needs_its_own_step(view.board, view.me.seat, edit.card):
                raise _too_late(view)
            play.make_move(loaded, PlayPlot(view.me.seat, edit.card, edit.target))
            return outcome_of(loaded, view)
        loaded.decide_ahead(view.me.seat, edit)
    return None


def keep(loaded: LoadedGame, player: Player | None, seen: Seen, *, only_rest: bool) -> list[str]:
    """Returns the cards. `only_rest` spares those that they have decided to play."""
    view = _holder(loaded, player, seen)
    spared = {each.card for each in view.me.resolves if each.play and only_rest}
    cards = [card for card in _keepable(view) if card not in spared]
    for card in cards:
        if card != _asked_about(view):
            loaded.decide_ahead(view.me.seat, PlotAhead(card, False))
    if (asked := _asked_about(view)) and asked in cards:
        play.make_move(loaded, KeepPlot(view.me.seat, asked))
    return cards


def withdraw_keeping(loaded: LoadedGame, player: Player | None, seen: Seen) -> None:
    view = _holder(loaded, player, seen)
    for card in {each.card for each in view.me.resolves if not each.play} & {*_keepable(view)}:
        loaded.decide_ahead(view.me.seat, PlotAhead(card, None))


def _holder(loaded: LoadedGame, player: Player | None, seen: Seen) -> PlayerView:
    view = loaded.view(seat_held(loaded, player, seen))
    if not is_of_latest_team(view.board, seen):
        raise _too_late(view)
    return view


def _too_late(view: PlayerView) -> StepOver:
    return StepOver(_("It is too late to decide that ahead."), view)


def _needs_its_own_step(board: Board, seat: int, card: str) -> bool:
    """It would end the game unconfirmed, or be a second copy spent by a double tap."""
    is_second = any((each.holder, each.card) == (seat, card) for each in decided_since_vote(board))
    return is_second or would_end_game(board, card)


def _asked_about(view: PlayerView) -> str | None:
    ask = view.board.asked
    return ask.card if ask and view.board.phase is Phase.PLOT and view.me.awaited else None


def _keepable(view: PlayerView) -> list[str]:
    """Refuses if there is none."""
    later = [ask.card for ask in open_ahead(view.board) if ask.seat == view.me.seat]
    cards = [card for card in (_asked_about(view), *later) if card and PLOT_CARDS[card].can_be_kept]
    with refusing():
        if not cards:
            raise IllegalMove(Reason.PLOT_NOT_OPEN)
    return cards
