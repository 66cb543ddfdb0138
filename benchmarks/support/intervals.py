"""95% confidence intervals, as the benchmarks print them."""

from collections.abc import Sequence
from math import exp, log, sqrt

_Z = 1.96


def share(outcomes: Sequence[bool]) -> str:
    """Wilson's interval."""
    count, hits = len(outcomes), sum(outcomes)
    if not count:
        return "no games"
    middle = (hits + _Z**2 / 2) / (count + _Z**2)
    half = _Z * sqrt(hits * (count - hits) / count + _Z**2 / 4) / (count + _Z**2)
    return f"{hits / count:.1%} ({100 * max(middle - half, 0):.1f}–{100 * (middle + half):.1f})"


def odds_ratio(ours: Sequence[bool], theirs: Sequence[bool]) -> str:
    """Woolf's interval, with half a game added to each count."""
    counts = [list(games).count(won) + 0.5 for games in (ours, theirs) for won in (True, False)]
    centre = log(counts[0] / counts[1] * counts[3] / counts[2])
    half = _Z * sqrt(sum(1 / count for count in counts))
    return f"{exp(centre):.1f} ({exp(centre - half):.1f}–{exp(centre + half):.1f})"


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
