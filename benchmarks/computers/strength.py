"""python -m benchmarks.computers.strength: Strong against the rule-based player, and Easy."""

import argparse
import time
from functools import partial
from itertools import product
from random import Random
from statistics import median

from benchmarks.support.intervals import odds_ratio, row, share
from benchmarks.support.pairings import COMPUTER, OPPONENTS, RULE_BASED, Variant, play, wins
from games.inference.computer import choose_move
from games.inference.level import Level
from games.rules.moves import SeatMove
from games.rules.roles import Side
from games.rules.view import View

EASY = partial(choose_move, level=Level.EASY)


def time_decisions(variant: Variant, games: int) -> None:
    times = []

    def timed(seen: View, rng: Random) -> SeatMove:
        start = time.process_time()
        move = choose_move(seen, rng)
        times.append(1000 * (time.process_time() - start))
        return move

    for number in range(games):
        play(variant, timed, timed, number)
    print(
        f"A decision at {variant.size} players: median {median(times):.1f} ms of CPU,"
        f" slowest of {len(times):,} {max(times):.1f} ms\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="for each size and pairing")
    parser.add_argument("--sizes", type=int, nargs="+", default=[5, 7, 10])
    given = parser.parse_args()
    time_decisions(Variant(size=10), 100)

    row("Players", "Side", "Opponents", "Computer wins", "Rule-based wins", "Odds ratio")
    for size, side, (name, them) in product(given.sizes, Side, OPPONENTS.items()):
        ours, theirs = (
            wins(Variant(size=size), side, us, them, given.games) for us in (COMPUTER, RULE_BASED)
        )
        row(size, side.title(), name, share(ours), share(theirs), odds_ratio(ours, theirs))

    print()
    row("Players", "Side", "Strong wins against Strong", "Easy wins against Strong")
    for size, side in product(given.sizes, Side):
        strong = wins(Variant(size=size), side, COMPUTER, COMPUTER, given.games)
        easy = wins(Variant(size=size), side, EASY, COMPUTER, given.games // 4)
        row(size, side.title(), share(strong), share(easy))


if __name__ == "__main__":
    main()
