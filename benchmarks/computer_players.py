"""python -m benchmarks.computer_players: computer players against the rule-based player."""

import argparse
import time
from itertools import product
from random import Random
from statistics import median

from benchmarks.support import rule_based
from benchmarks.support.intervals import odds_ratio, row, share
from games.inference import computer
from games.inference.review import verdict
from games.rules.deal import Options, build_deck
from games.rules.moves import SeatMove
from games.rules.roles import Side
from games.rules.state import State
from games.rules.timeline import assassination, timeline
from games.rules.view import View, view
from games.simulation.self_play import Chooser, play_game

SIZES = (5, 7, 10)
PLAYERS: dict[str, Chooser] = {
    "computer": computer.choose_move,
    "rule-based": rule_based.choose_move,
}
# Clear of the seeds on which the players' habits were tuned.
FIRST_SEED = 10_000


def play(size: int, good: Chooser, evil: Chooser, seed: int) -> State:
    return play_game(build_deck(size, None), Options(), seed, good=good, evil=evil)


def wins(games: list[State], side: Side) -> list[bool]:
    return [game.board.ending is not None and game.board.ending.winner is side for game in games]


def merlin_found(games: list[State]) -> list[bool]:
    """By the learned assassin, told the Evil team, in the games that came to an assassination."""
    return [
        verdict(game).merlin == game.deal.roles.index("merlin")
        for game in games
        if assassination(timeline(view(game)))
    ]


def time_decisions(seeds: range) -> None:
    times = []

    def timed(seen: View, rng: Random) -> SeatMove:
        start = time.process_time()
        move = computer.choose_move(seen, rng)
        times.append(1000 * (time.process_time() - start))
        return move

    for seed in seeds:
        play(10, timed, timed, seed)
    print(
        f"A decision at ten players: median {median(times):.1f} ms of CPU,"
        f" slowest of {len(times):,} {max(times):.1f} ms\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="for each size and pairing")
    seeds = range(FIRST_SEED, FIRST_SEED + parser.parse_args().games)
    # First, so that no collection of garbage has thousands of kept games to walk.
    time_decisions(seeds[:100])
    games = {
        (size, good, evil): [play(size, PLAYERS[good], PLAYERS[evil], seed) for seed in seeds]
        for size, good, evil in product(SIZES, PLAYERS, PLAYERS)
    }

    row("Players", "Side", "Opponents", "Computer wins", "Rule-based wins", "Odds ratio")
    for size, side, opponents in product(SIZES, Side, reversed(PLAYERS)):
        pairings = ((us, opponents) if side is Side.GOOD else (opponents, us) for us in PLAYERS)
        ours, theirs = (wins(games[size, *pairing], side) for pairing in pairings)
        row(size, side.title(), opponents, share(ours), share(theirs), odds_ratio(ours, theirs))
    print()
    row("Players", *(f"Computer Merlin found, against {evil} Evil" for evil in PLAYERS))
    for size in SIZES:
        row(size, *(share(merlin_found(games[size, "computer", evil])) for evil in PLAYERS))


if __name__ == "__main__":
    main()
