"""Playing a made-up game in which every quest succeeds, which leads through each phase."""

from collections.abc import Iterator

from games.models.loaded_game import LoadedGame
from games.rules.board import Ask, Board, Phase
from games.rules.board.hands import takeable_plots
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
    SeatMove,
)
from games.rules.variants.plots import PLOT_CARDS, Effect
from games.services import play


def each_turn(loaded: LoadedGame) -> Iterator[Board]:
    """The board before each move, to the end of the game."""
    while loaded.is_playing:
        yield loaded.board
        play.make_move(loaded, _next_move(loaded))
        if loaded.is_closing:
            play.close_step(loaded)


def _next_move(loaded: LoadedGame) -> SeatMove:
    board, seat = loaded.board, loaded.state.awaited[0]
    others = [each for each in board.candidates if each != seat]
    match board.phase:
        case Phase.PROPOSE:
            quest = board.open_quests[0]
            holder = others[0] if board.options.excalibur else None
            return Propose(seat, tuple(others[: board.team_size(quest)]), quest, holder)
        case Phase.GIVE if board.asked:
            return GivePlot(seat, board.asked.card, (seat + board.size // 2) % board.size)
        case Phase.PLOT if board.asked:
            return _plot_move(board, board.asked)
        case Phase.VOTE:
            return CastVote(seat, True)
        case Phase.QUEST:
            return PlayCard(seat, True)
        case Phase.EXCALIBUR:
            return Flip(seat, None)
        case Phase.LADY:
            return Inspect(seat, others[0])
    return Assassinate(seat, (loaded.state.deal.roles.index("merlin"),))


def _plot_move(board: Board, ask: Ask) -> SeatMove:
    card = PLOT_CARDS[ask.card]
    if card.can_be_kept:
        return KeepPlot(ask.seat, ask.card)
    if card.effect is Effect.TAKE_PLOT:
        return PlayPlot(ask.seat, ask.card, *takeable_plots(board, ask.seat)[0])
    return PlayPlot(ask.seat, ask.card, next(iter(ask.targets), None))
