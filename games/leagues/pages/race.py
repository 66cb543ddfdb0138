"""The chart of the race: how the leaders' scores moved."""

from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from math import ceil, floor, log10

from games.leagues.models import Season
from games.leagues.scoring.ranking import Standings
from games.leagues.scoring.standing import Standing
from games.leagues.services.ledger import LedgerLine, ledger
from games.leagues.wording import figure

RUNNERS = 6
_MOST_POINTS = 80


@dataclass(frozen=True)
class Race:
    # Each leader, and their line as SVG points in a box of 100 by 100.
    lines: list[tuple[Standing, str]]
    # Top to bottom, evenly spaced.
    ticks: list[str]
    starts: datetime
    ends: datetime


def race_of(season: Season, standings: Standings) -> Race | None:
    leaders = standings[:RUNNERS]
    players = [leader.player for leader in leaders]
    lines = ledger(season, players)
    if not lines:
        return None
    scores = running_scores(season, players, lines)
    low, high = min(map(min, scores.values())), max(1, *map(max, scores.values()))
    unit = 10.0 ** floor(log10((high - low) / 5))
    step = next(unit * times for times in (1, 2, 5, 10) if (high - low) / (unit * times) <= 5)
    bottom, top = floor(low / step), ceil(high / step)

    def points(run: list[float]) -> str:
        heights = (100 * (top - score / step) / (top - bottom) for score in run)
        return " ".join(f"{100 * x / (len(run) - 1):.1f},{y:.1f}" for x, y in enumerate(heights))

    return Race(
        lines=[(leader, points(scores[leader.player])) for leader in leaders],
        ticks=[figure(tick * step) for tick in range(top, bottom - 1, -1)],
        starts=lines[0].at,
        ends=lines[-1].at,
    )


def running_scores(
    season: Season, players: list[int], lines: list[LedgerLine]
) -> dict[int, list[float]]:
    """From 0 to each one's score now, at as many moments as a chart can show."""
    so_far, rules = {player: Standing(player) for player in players}, season.ranking_rules
    scores = {player: [0.0] for player in players}
    moments = [list(at_once) for _at, at_once in groupby(lines, lambda line: line.at)]
    every = ceil(len(moments) / _MOST_POINTS)
    for number, at_once in enumerate(moments, 1):
        for line in at_once:
            line.add_to(so_far[line.player])
        if number % every == 0 or number == len(moments):
            for player, standing in so_far.items():
                scores[player].append(standing.score_by(rules))
    return scores
