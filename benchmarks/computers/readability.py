"""python -m benchmarks.computers.readability FILE: how well a watcher reads computers, and people.

Each watcher first learns the habits of those whom it watches, from other games of theirs.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path
from statistics import mean

from benchmarks.model import read_games
from benchmarks.support import known_method
from benchmarks.support.intervals import row, share
from benchmarks.support.pairings import COMPUTER, Variant, play
from games.inference.review import evil_seats, verdict
from games.inference.suspicion.fitting import example_of, fit
from games.rules.board import Ending, Voted
from games.rules.roles import Side
from games.rules.state import State

LEARNED_FROM = 1500
COLUMNS = (
    *("Players", "Watched", "Games"),
    *("Evil team, known method", "Evil team, network"),
    *("Merlin, known method", "Merlin, network", "Good wins", "Teams a game"),
)


def watch(games: Sequence[State]) -> list[object]:
    earlier, later = games[:LEARNED_FROM], games[LEARNED_FROM:]
    attempts = (Ending.ASSASSIN_HIT, Ending.ASSASSIN_MISSED)
    hunts = [game for game in later if game.board.ending in attempts]
    network = fit([example for game in earlier if (example := example_of(game))])
    return [
        f"{len(later):,}",
        share(known_method.hits(known_method.team_choice, earlier, later)),
        share([verdict(game, network).evil == evil_seats(game) for game in later]),
        share(known_method.hits(known_method.merlin_choice, earlier, hunts)),
        share([verdict(each, network).merlin == each.deal.roles.index("merlin") for each in hunts]),
        f"{mean(bool(g.board.ending and g.board.ending.winner is Side.GOOD) for g in later):.0%}",
        f"{mean(sum(isinstance(e, Voted) for e in game.board.history) for game in later):.1f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="people's game records, oldest first")
    parser.add_argument("--games", type=int, default=5000, help="how many of computers to test on")
    parser.add_argument("--sizes", type=int, nargs="+", default=[5, 7])
    given = parser.parse_args()
    real = [game for game in read_games(given.file) if "merlin" in game.deal.roles]
    row(*COLUMNS)
    for size in given.sizes:
        people = [game for game in real if game.board.size == size]
        if len(people) > LEARNED_FROM:
            row(size, "People", *watch(people))
        numbers = range(LEARNED_FROM + given.games)
        games = [play(Variant(size=size), COMPUTER, COMPUTER, number) for number in numbers]
        row(size, "Computers", *watch(games))


if __name__ == "__main__":
    main()
