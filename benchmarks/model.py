"""python -m benchmarks.model FILE: fit to the earlier games of a file, and test on the later."""

import argparse
import sys
import time
from itertools import pairwise
from pathlib import Path

import numpy as np

from benchmarks.support import known_method, site
from benchmarks.support.intervals import row, share
from games.inference.learning.network import Network
from games.inference.review import evil_seats, suspicion_by_step, verdict
from games.inference.suspicion import suspicion, suspicions
from games.inference.suspicion.fitting import example_of, fit
from games.replay.rebuilding import steps_of
from games.rules.board import Ending
from games.rules.state import State
from games.rules.view import view

BANDS = (0, 0.05, 0.2, 0.4, 0.6, 0.8, 0.95, 1.001)


def accuracy(earlier: list[State], later: list[State], network: Network) -> None:
    row("Named rightly", "Games", "People", "Known method", "This model")
    ours = [verdict(game, network).evil == evil_seats(game) for game in later]
    known = known_method.hits(known_method.team_choice, earlier, later)
    row("The whole Evil team", len(later), "", share(known), share(ours))

    earlier, later = ([g for g in games if "merlin" in g.deal.roles] for games in (earlier, later))
    ours = [verdict(game, network).merlin == game.deal.roles.index("merlin") for game in later]
    known = known_method.hits(known_method.merlin_choice, earlier, later)
    row("Merlin, every game with him", len(later), "", share(known), share(ours))
    attempts = (Ending.ASSASSIN_HIT, Ending.ASSASSIN_MISSED)
    for label, sizes in (("any size", range(11)), *((f"{n} players", [n]) for n in (5, 7, 10))):
        at = [
            i for i, g in enumerate(later) if g.board.ending in attempts and g.board.size in sizes
        ]
        people = [later[i].board.ending is Ending.ASSASSIN_HIT for i in at]
        shares = (share(people), share([known[i] for i in at]), share([ours[i] for i in at]))
        row(f"Merlin, at an assassination, {label}", len(at), *shares)


def log_loss(games: list[State], network: Network) -> None:
    """Far less noisy than the share named rightly, so the figure to compare two models by."""
    teams, merlins = [], []
    for game in games:
        belief, evil = suspicion(view(game), network), evil_seats(game)
        teams.append(belief.teams[evil])
        if "merlin" in game.deal.roles:
            merlins.append(belief.given(evil=evil).merlin[game.deal.roles.index("merlin")])
    team, merlin = (-np.log(chances).mean() for chances in (teams, merlins))
    print(f"Log-loss: {team:.3f} for the Evil team, {merlin:.3f} for Merlin")


def calibration(games: list[State], network: Network) -> None:
    """For each kind of claim, pairs of the chance given and whether it was true."""
    claims: dict[str, list[tuple[float, bool]]] = {
        "A seat is Evil, mid-game": [],
        "A seat is Evil, at the end": [],
        "The likeliest team is the Evil team": [],
        "A Good seat is Merlin": [],
    }
    midway, at_end, teams, merlins = claims.values()
    for game in games:
        steps, evil, seats = steps_of(game), evil_seats(game), game.board.seats
        middle, last = suspicions([view(steps[len(steps) // 2]), view(game)], network)
        for belief, pairs in ((middle, midway), (last, at_end)):
            pairs.extend(zip(belief.evil, (seat in evil for seat in seats), strict=True))
        teams.append((max(last.teams.values()), last.likeliest_team == evil))
        if last.with_merlin:
            chances, roles = last.given(evil=evil).merlin, game.deal.roles
            merlins.extend((chances[s], roles[s] == "merlin") for s in seats if s not in evil)
    row("Chance given", *claims)
    for low, high in pairwise(BANDS):
        bands = ([pair for pair in pairs if low <= pair[0] < high] for pairs in claims.values())
        row(f"{low:.0%}–{high:.0%}", *map(_said_and_seen, bands))


def _said_and_seen(pairs: list[tuple[float, bool]]) -> str:
    if not pairs:
        return ""
    said, seen = np.mean(pairs, 0)
    return f"{said:.0%} → {seen:.0%} ({len(pairs):,})"


def page_time(games: list[State]) -> None:
    times = []
    for game in games:
        start = time.process_time()
        suspicion_by_step(steps_of(game), 0)
        times.append(1000 * (time.process_time() - start))
    print(f"suspicion_by_step: median {np.median(times):.0f} ms of CPU, most {max(times):.0f} ms")


def read_games(file: Path) -> list[State]:
    site.set_up()
    from django.core.management.base import OutputWrapper

    from games.management.record_files import games_in

    return [game.state for game in games_in(file, OutputWrapper(sys.stderr))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="game records, oldest first")
    parser.add_argument("--later", type=int, default=2500, help="how many games to test on")
    arguments = parser.parse_args()
    games = read_games(arguments.file)
    earlier, later = games[: -arguments.later], games[-arguments.later :]
    if not earlier:
        parser.error(f"the file has only {len(games)} games; lower --later")
    print(f"Fitted to {len(earlier):,} games, tested on the {len(later):,} after them.\n")
    network = fit([example for game in earlier if (example := example_of(game))])
    accuracy(earlier, later, network)
    print()
    log_loss(later, network)
    print()
    calibration(later, network)
    print()
    page_time(later[:500])


if __name__ == "__main__":
    main()
