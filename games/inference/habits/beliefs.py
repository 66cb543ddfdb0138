"""Three readings of a game that every choice weighs."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from games.inference.learning.network import Network
from games.inference.suspicion import Suspicion, suspicion, suspicions
from games.rules.board import Board
from games.rules.view import PlayerView, SeatView, View


class Beliefs(NamedTuple):
    own: Suspicion
    # A Good player's in the same seat, with no sight.
    cover: Suspicion
    # A spectator's.
    public: Suspicion


def beliefs_of(board: Board, me: SeatView, model: Network) -> Beliefs:
    public = _public(replace(board, voted=()), model)
    return Beliefs(suspicion(View(board, me, None), model), public.given(good=[me.seat]), public)


def beliefs_throughout(views: Sequence[PlayerView]) -> list[Beliefs]:
    """As beliefs_of, for many views of one game, the latest last. The model reads it only once."""
    boards = {view.board.step: view.board for view in views}
    read = suspicions([*(View(board, None, None) for board in boards.values()), *views])
    public = dict(zip(boards, read, strict=False))
    return [
        Beliefs(own, public[view.board.step].given(good=[view.me.seat]), public[view.board.step])
        for view, own in zip(views, read[len(boards) :], strict=True)
    ]


# Every voter asks the same.
@lru_cache(maxsize=16)
def _public(board: Board, model: Network) -> Suspicion:
    return suspicion(View(board, None, None), model)
