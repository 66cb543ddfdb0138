"""Games between the computer players and the rule-based one."""

from functools import cache
from random import Random
from typing import NamedTuple

from benchmarks.support import rule_based
from games.inference import computer
from games.rules.board import Claim
from games.rules.deal import Options, build_deck
from games.rules.roles import Side
from games.rules.state import State
from games.rules.view import View
from games.simulation.self_play import Chooser, play_game

# Clear of the seeds on which the players were tuned.
FIRST_SEED = 10_000
COMPUTER: Chooser = computer.choose_move
RULE_BASED: Chooser = rule_based.choose_move
OPPONENTS = {"rule-based": RULE_BASED, "computer": COMPUTER}


class Variant(NamedTuple):
    # None is the balanced deck.
    roles: tuple[str, ...] | None = None
    options: Options = Options()
    size: int = 7


def play(variant: Variant, good: Chooser, evil: Chooser, number: int) -> State:
    def speak(view: View, rng: Random) -> Claim | None:
        assert view.me is not None
        if (good if view.me.side is Side.GOOD else evil) is RULE_BASED:
            return rule_based.choose_claim(view)
        return computer.choose_claim(view, rng)

    deck = build_deck(variant.size, variant.roles)
    return play_game(deck, variant.options, FIRST_SEED + number, good=good, evil=evil, speak=speak)


@cache
def good_wins(variant: Variant, good: Chooser, evil: Chooser, games: int) -> list[bool]:
    endings = (play(variant, good, evil, number).board.ending for number in range(games))
    return [ending is not None and ending.winner is Side.GOOD for ending in endings]


def wins(variant: Variant, side: Side, us: Chooser, them: Chooser, games: int) -> list[bool]:
    if side is Side.GOOD:
        return good_wins(variant, us, them, games)
    return [not won for won in good_wins(variant, them, us, games)]
