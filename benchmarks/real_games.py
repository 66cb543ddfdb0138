"""Checks against the 10,345 games of avalonlogs, which cannot be redistributed.

python -m benchmarks.real_games GAMES.jsonl.gz fails unless they import, give the collection's
known figures, and are predicted better by the rating than by their own base rate.
"""

import json
import sys
import time
from io import StringIO
from pathlib import Path
from statistics import fmean

from benchmarks.leagues import prediction_losses
from benchmarks.support.site import set_up

TOTALS = {"games": 10_345, "players": 9_124, "proposals": 72_332, "quests": 42_840}
ENDINGS = {
    "three_successes": 429,
    "assassin_missed": 4_125,
    "assassin_lapsed": 0,
    "assassin_hit": 2_385,
    "three_fails": 3_279,
    "five_rejections": 127,
}
GAMES_AND_GOOD_WINS = {
    "5": (2_797, 1_240),
    "6": (2_629, 1_226),
    "7": (2_312, 1_024),
    "8": (1_413, 566),
    "9": (709, 330),
    "10": (485, 168),
}


def main(path: Path) -> None:
    set_up()
    from django.core.management import call_command

    began = time.perf_counter()
    call_command("import_games", path)
    print(f"Imported in {time.perf_counter() - began:.1f} s")
    call_command("stats", "--json", stdout=(printed := StringIO()))
    stats = json.loads(printed.getvalue())
    sizes = {size: (each["games"], each["good_wins"]) for size, each in stats["sizes"].items()}
    ours, constant = map(fmean, prediction_losses(path))
    checks = {
        "totals": {key: stats[key] for key in TOTALS} == TOTALS and stats["good_wins"] == 4_554,
        "endings": stats["endings"] == ENDINGS,
        "table sizes": sizes == GAMES_AND_GOOD_WINS,
        f"the rating's log-loss, {ours:.4f}, is below {constant:.4f}": ours < constant,
    }
    for name, holds in checks.items():
        print(f"{'right' if holds else 'WRONG'}: {name}")
    sys.exit(not all(checks.values()))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
