"""Deciding about a plot card before being asked: for its holder, that is with their vote."""

from msgspec import Struct
from msgspec.structs import replace

from games.rules.board import Ask, Board, Phase
from games.rules.board.hands import asks_due
from games.rules.moves import KeepPlot, PlayPlot, SeatMove
from games.rules.refusals import IllegalMove, Reason
from games.rules.state import Resolve, State
from games.rules.variants.plots import PLOT_CARDS, Effect, Occasion

_WITH_A_TEAM = (Occasion.APPROVED, Occasion.SETTING_OUT, Occasion.CARDS_IN, Occasion.BEFORE_TEAM)


class PlotAhead(Struct, frozen=True):
    card: str
    # False keeps the card this time. None withdraws the decision, so that they are asked.
    play: bool | None
    target: int | None = None


def open_ahead(board: Board) -> list[Ask]:
    """What holders may be asked before the next team is proposed, but are not being asked now."""
    asks = asks_due(board, *_coming_occasions(board)) if board.options.plot_cards else ()
    # Which cards there are to take is not known until the moment comes.
    known = (ask for ask in asks if PLOT_CARDS[ask.card].effect is not Effect.TAKE_PLOT)
    return [ask for ask in known if ask != board.asked]


def _coming_occasions(board: Board) -> tuple[Occasion, ...]:
    match board.phase:
        case Phase.VOTE:
            return _WITH_A_TEAM
        case Phase.PLOT if board.proposal and board.occasion:
            return _WITH_A_TEAM[_WITH_A_TEAM.index(board.occasion) :]
        case Phase.QUEST:
            return Occasion.CARDS_IN, Occasion.BEFORE_TEAM
        case Phase.EXCALIBUR | Phase.LADY | Phase.GIVE | Phase.PLOT:
            return Occasion.AT_ONCE, Occasion.BEFORE_TEAM
        case Phase.PROPOSE | Phase.ASSASSIN | Phase.OVER:
            return ()


def resolve(state: State, seat: int, edit: PlotAhead) -> State:
    asks = (ask for ask in open_ahead(state.board) if (ask.seat, ask.card) == (seat, edit.card))
    if (ask := next(asks, None)) is None:
        raise IllegalMove(Reason.PLOT_NOT_OPEN)
    others = _resolves_but(state, ask)
    if edit.play is None:
        return replace(state, resolves=others)
    if edit.play and not ask.allows(edit.target):
        raise IllegalMove(Reason.NOT_A_CANDIDATE)
    if not (edit.play or PLOT_CARDS[ask.card].can_be_kept):
        raise IllegalMove(Reason.PLOT_MUST_BE_PLAYED)
    made = Resolve(seat, ask.card, edit.play, edit.target if edit.play else None)
    return replace(state, resolves=(*others, made))


def take_resolve(state: State) -> tuple[State, list[SeatMove]]:
    """The move that the holder now asked has decided on. If its target is gone, they are asked."""
    ask = state.board.asked
    if ask is None or state.board.phase is not Phase.PLOT:
        return state, []
    others = _resolves_but(state, ask)
    moves: list[SeatMove] = [
        PlayPlot(ask.seat, ask.card, each.target) if each.play else KeepPlot(ask.seat, ask.card)
        for each in state.resolves
        if each not in others and (ask.allows(each.target) or not each.play)
    ]
    return replace(state, resolves=others), moves


def _resolves_but(state: State, ask: Ask) -> tuple[Resolve, ...]:
    return tuple(each for each in state.resolves if (each.seat, each.card) != (ask.seat, ask.card))
