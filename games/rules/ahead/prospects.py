"""What can be decided ahead. It goes by the board alone, so no offer depends on a role."""

from msgspec.structs import replace

from games.rules.board import Board, Event, Phase, PlotDecided, ProposedTeam, Voted
from games.rules.deal import QUESTS, Deal
from games.rules.engine import flow
from games.rules.engine.drafts import drafted_team
from games.rules.engine.timeouts import time_out
from games.rules.refusals import IllegalMove
from games.rules.state import Cards, Draft, Fate, State
from games.rules.variants.plots import Occasion


def prospects(board: Board) -> dict[Fate, Board]:
    """The board that a known next leader would face, for each way that brings them straight on.

    A way that ends the game is left out, and so is one with a check, a reveal or a drawn card,
    after which they would have to be asked again. A plot card that is kept changes nothing.
    """
    if board.proposal is None and board.phase is Phase.PLOT:
        fate = Fate.REJECTED if _follows_rejection(board) else Fate.SETTLED
        return {fate: replace(board, phase=Phase.PROPOSE, asked=None)}
    if board.proposal is None or board.options.random_leader:
        return {}
    blank = _without_secrets(board)
    endings = {}
    if board.phase is Phase.VOTE:
        endings[Fate.REJECTED] = _once_kept(flow.close_vote(blank.with_board(voted=board.seats)))
    # With plot cards, some are drawn after every quest.
    if not board.options.plot_cards:
        sent = blank.with_board(rejections=0)
        endings[Fate.SUCCEEDED] = flow.close_quest(replace(sent, cards=(Cards(),)))
        endings[Fate.FAILED] = flow.close_quest(replace(sent, cards=(Cards(board.team),)))
    return {
        fate: after.board
        for fate, after in endings.items()
        if after.board.phase is Phase.PROPOSE
        and all(map(changes_nothing, after.board.news_since(board)[1:]))
        and not after.insights
    }


def changes_nothing(event: Event) -> bool:
    return isinstance(event, PlotDecided) and event.is_kept


def _follows_rejection(board: Board) -> bool:
    return isinstance(next(e for e in reversed(board.history) if not changes_nothing(e)), Voted)


def _once_kept(state: State) -> State:
    while state.board.occasion is Occasion.BEFORE_TEAM:
        state = time_out(state, patient=False)
    return state


def prospects_of(board: Board, seat: int) -> dict[Fate, Board]:
    """Empty unless the seat leads next."""
    return prospects(board) if seat == board.coming_leader else {}


def must_hide_plan(board: Board, seat: int) -> bool:
    """A plan is offered to a member once their card is in, so showing one would tell that it is."""
    return board.phase is Phase.QUEST and seat in board.team


def finished_team(board: Board, draft: Draft) -> ProposedTeam | None:
    """None while the draft could not be proposed on that board."""
    try:
        return drafted_team(board, draft)
    except IllegalMove:
        return None


def open_to_votes(board: Board) -> tuple[ProposedTeam, ...]:
    """The shown teams that could be proposed next, or after a rejection, but not as a fifth."""
    if not board.shown:
        return ()
    is_next = board.phase is Phase.PROPOSE or board.occasion is Occasion.BEFORE_TEAM
    then = board if is_next else prospects(board).get(Fate.REJECTED)
    if then is None or then.is_last_proposal:
        return ()
    return tuple(team for team in board.shown if team.quest in then.open_quests)


def _without_secrets(board: Board) -> State:
    """A game that anyone could imagine: the deck dealt in order, and Lancelot cards all blank."""
    has_lancelots = any(role.swaps_sides for role in board.roles(board.deck))
    deal = Deal(board.deck, None, 0, (), (False,) * QUESTS * has_lancelots)
    return State(board, deal, ballots=((),) * len(board.history) * board.options.secret_votes)
