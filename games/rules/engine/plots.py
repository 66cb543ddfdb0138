"""What plot cards do to a state. Where the game goes on from there is in flow."""

from games.rules.board import Ask, Board, CardShown, PlotDecided, PlotsDrawn
from games.rules.board.hands import exposed_members, takeable_plots
from games.rules.state import State
from games.rules.variants.plots import PLOT_CARDS, PLOTS_DRAWN, Effect


def draw(state: State) -> State:
    board, count = state.board, PLOTS_DRAWN[state.board.size]
    cards = state.deal.plot_cards[board.quests_played * count :][:count]
    return state.announcing(PlotsDrawn(board.leader, cards)) if cards else state


def only_decision(board: Board, ask: Ask) -> PlotDecided | None:
    """What happens by itself, where the holder has nothing to choose."""
    if PLOT_CARDS[ask.card].effect is not Effect.TAKE_PLOT:
        return None
    choices = takeable_plots(board, ask.seat)
    if len(choices) > 1:
        return None
    target, taken = choices[0] if choices else (None, None)
    return PlotDecided(ask.seat, ask.card, board.leader, bool(choices), target, taken, unasked=True)


def carry_out(state: State, decision: PlotDecided) -> State:
    state = state.announcing(decision)
    if decision.does(Effect.TAKE_LEAD):
        return state.with_board(leader=decision.holder, leads_passed=0)
    if decision.does(Effect.EXPOSE_CARD) and decision.target is not None:
        return state.without_card(decision.target)
    return state


def show_exposed_cards(state: State) -> State:
    for seat in exposed_members(state.board):
        state = state.announcing(CardShown(seat, seat not in state.cards[-1].failed_by))
    return state
