"""python -m benchmarks.computers.options: computer players with options and expansions."""

import argparse
from functools import cache
from itertools import product
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from benchmarks.support import rule_based
from benchmarks.support.intervals import odds_ratio, row, share
from games.inference import computer
from games.rules.board import Claim
from games.rules.deal import EVERY_EXPANSION, PRESETS, Options, build_deck
from games.rules.moves import SeatMove
from games.rules.roles import Side
from games.rules.view import View
from games.simulation.self_play import Chooser, play_game

# Clear of the seeds on which the players' habits were tuned.
FIRST_SEED = 10_000


class Variant(NamedTuple):
    # None is the balanced deck.
    roles: tuple[str, ...] | None = None
    options: Options = Options()
    size: int = 7


_LANCELOTS = ("good_lancelot", "evil_lancelot")
VARIANTS = {
    "Lady": Variant(options=Options(lady=True)),
    "Lovers": Variant(PRESETS["lovers"]),
    "Excalibur": Variant(options=Options(excalibur=True)),
    "Targeting": Variant(options=Options(targeting=True)),
    "Lancelots": Variant(("merlin", "guinevere", "assassin", *_LANCELOTS)),
    "Other roles": Variant(("merlin", "cleric", "troublemaker", "lunatic", "brute", "revealer")),
    "All together": Variant(
        ("merlin", "lover", "lover", "troublemaker", "trickster", "brute", *_LANCELOTS),
        EVERY_EXPANSION,
        size=8,
    ),
}


def deaf(view: View, rng: Random) -> SeatMove:
    """A computer player that makes claims, but moves as if there were none."""
    return computer.choose_move(replace(view, board=replace(view.board, claims=())), rng)


COMPUTER: Chooser = computer.choose_move
RULE_BASED: Chooser = rule_based.choose_move


@cache
def good_wins(variant: Variant, good: Chooser, evil: Chooser, games: int) -> list[bool]:
    def speak(view: View, rng: Random) -> Claim | None:
        assert view.me is not None
        if (good if view.me.side is Side.GOOD else evil) is RULE_BASED:
            return rule_based.choose_claim(view)
        return computer.choose_claim(view, rng)

    deck = build_deck(variant.size, variant.roles)
    endings = (
        play_game(deck, variant.options, seed, good=good, evil=evil, speak=speak).board.ending
        for seed in range(FIRST_SEED, FIRST_SEED + games)
    )
    return [ending is not None and ending.winner is Side.GOOD for ending in endings]


def wins(variant: Variant, side: Side, us: Chooser, them: Chooser, games: int) -> list[bool]:
    if side is Side.GOOD:
        return good_wins(variant, us, them, games)
    return [not won for won in good_wins(variant, them, us, games)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="for each game and pairing")
    parser.add_argument("--only", choices=VARIANTS, nargs="+", default=list(VARIANTS))
    given = parser.parse_args()
    variants = {name: VARIANTS[name] for name in given.only}

    pairings = list(product(Side, {"rule-based": RULE_BASED, "computer": COMPUTER}.items()))
    columns = (f"As {side.title()}, against {name}" for side, (name, _) in pairings)
    row("Game", *columns, "Good wins, computers alone")
    for name, variant in variants.items():
        ratios = (
            odds_ratio(
                *(wins(variant, side, us, them, given.games) for us in (COMPUTER, RULE_BASED))
            )
            for side, (_, them) in pairings
        )
        row(name, *ratios, share(good_wins(variant, COMPUTER, COMPUTER, given.games)))

    print()
    row("Game", "Good wins, weighing claims", "Good wins, deaf to them", "Odds ratio")
    for name, variant in variants.items():
        if variant.options.lady or variant.options.excalibur:
            ours, theirs = (
                good_wins(variant, us, COMPUTER, given.games) for us in (COMPUTER, deaf)
            )
            row(name, share(ours), share(theirs), odds_ratio(ours, theirs))


if __name__ == "__main__":
    main()
