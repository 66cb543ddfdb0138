"""Whole games between programs. Pure: the same seed gives the same game."""

from collections.abc import Callable
from random import Random

from games.rules.board import Claim, Phase
from games.rules.claims import fresh_checks, with_claim
from games.rules.deal import Options, deal_cards
from games.rules.engine import flow
from games.rules.engine.play import apply
from games.rules.moves import SeatMove
from games.rules.roles import Side
from games.rules.state import State
from games.rules.view import View, view

Chooser = Callable[[View, Random], SeatMove]
Speaker = Callable[[View, Random], Claim | None]


def play_game(
    deck: tuple[str, ...],
    options: Options,
    seed: int | str,
    *,
    good: Chooser,
    evil: Chooser,
    speak: Speaker | None = None,
) -> State:
    """Each seat is played by the chooser for the side that it is on at the time.

    After each move, `speak` may make a claim for the seat that moved, and for any whom the move
    showed something.
    """
    rng, talk = Random(seed), Random(f"claims {seed}")
    state = flow.begin(deal_cards(deck, options, rng), options)
    while state.board.phase is not Phase.OVER:
        seat = state.awaited[0]
        choose = good if state.side(seat) is Side.GOOD else evil
        state = apply(state, choose(view(state, seat), rng))
        for speaker in _speakers(state, seat):
            if speak and (claim := speak(view(state, speaker), talk)):
                state = state.with_board(claims=with_claim(state.board, claim))
    return state


def _speakers(state: State, mover: int) -> list[int]:
    board = state.board
    checks = () if board.phase is Phase.VOTE else fresh_checks(board)
    return [mover, *(check.seat for check in checks if check.seat != mover)]
