"""Many games at once on the compose file's processes, while everything that can fail does.

    python -m benchmarks.chaos [--games 100] [--seed 0] [--webhook]

The seed fixes the tables, the players' choices and the order of disasters, but not the deal or
how the processes interleave.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from tests.support.stack.chaos import Plan, run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=Plan.games)
    parser.add_argument("--seed", type=int, default=Plan.seed)
    parser.add_argument("--webhook", action="store_true")
    parser.add_argument("--log", type=Path, help="keep the processes' output in this file")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="avalon-chaos-") as folder:
        outcome = run(Plan(options.games, options.seed, options.webhook), Path(folder))
    if options.log:
        options.log.write_text(outcome.log)
    for name, figure in (outcome.figures | {"Broken promises": len(outcome.broken)}).items():
        print(f"{name:<24}{figure:>8,}")
    sys.exit("\n".join(outcome.broken) or None)


if __name__ == "__main__":
    main()
