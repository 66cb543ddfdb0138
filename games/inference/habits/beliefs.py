"""Three readings of a game that every choice weighs."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from games.inference.learning.network import Network
from games.inference.suspicion import Suspicion, suspicion
from games.rules.board import Board
from games.rules.view import SeatView, View


class Beliefs(NamedTuple):
    own: Suspicion
    # A Good player's in the same seat, with no sight.
    cover: Suspicion
    # A spectator's.
    public: Suspicion


def beliefs_of(board: Board, me: SeatView, model: Network) -> Beliefs:
    public = _public(replace(board, voted=()), model)
    return Beliefs(suspicion(View(board, me, None), model), public.given(good=[me.seat]), public)


# Every voter asks the same.
@lru_cache(maxsize=16)
def _public(board: Board, model: Network) -> Suspicion:
    return suspicion(View(board, None, None), model)
