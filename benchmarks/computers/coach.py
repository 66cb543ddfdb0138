"""python -m benchmarks.computers.coach FILE: is the coach as right as it is sure? How fast?"""

import argparse
import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path
from statistics import fmean, median

from benchmarks.model import read_games
from benchmarks.support.intervals import row
from games.inference.coach.judgement import Fact, Grade, Judgement, Sureness
from games.inference.coach.reviewing import review
from games.inference.decisions import decisions
from games.inference.review import evil_seats
from games.replay.rebuilding import steps_of
from games.rules.moves import Assassinate, CastVote, PlayCard, Propose
from games.rules.roles import Side
from games.rules.state import State


def outcome(judged: Judgement, game: State) -> tuple[float, float]:
    """Whether the move that the coach prefers served the side, and whether the other did.

    A praised team or guess is set against the mean of all that the seat could have picked.
    """
    move, better, board = judged.decision.move, judged.better, judged.decision.view.board
    evil = set(evil_seats(game))

    def serves(team: tuple[int, ...], quest: int | None) -> bool:
        is_safe = len(evil.intersection(team)) < board.fails_needed(quest or 0)
        return is_safe != (move.seat in evil)

    if isinstance(move, Assassinate):
        hit = game.deal.roles[move.named[0]] == "merlin"
        if isinstance(better, Assassinate):
            return game.deal.roles[better.named[0]] == "merlin", hit
        return hit, (1 - hit) / (board.size - len(evil) - 1)
    if isinstance(move, Propose):
        own = serves(move.team, move.quest)
        if isinstance(better, Propose):
            return serves(better.team, move.quest), own
        teams = combinations(board.seats, len(move.team))
        usual = (team for team in teams if move.seat in team or move.seat in evil)
        return own, fmean(serves(team, move.quest) for team in usual)
    assert board.proposal is not None
    advised = better or move
    assert isinstance(advised, CastVote | PlayCard)
    backs = advised.approve if isinstance(advised, CastVote) else not advised.success
    right = backs == serves(board.team, board.proposal.quest)
    return right, not right


def kind_of(judged: Judgement) -> str:
    me = judged.decision.view.me
    if isinstance(judged.decision.move, Assassinate):
        return "The assassination"
    if me.side is Side.EVIL or me.role == "merlin":
        return "Merlin and Evil"
    return "Good's teams" if isinstance(judged.decision.move, Propose) else "Good's votes"


def reviews(games: list[State], times: dict[int, list[float]]) -> Iterator[tuple[Judgement, State]]:
    for game in games:
        for seat in game.board.seats:
            start = time.process_time()
            picked = review(decisions(steps_of(game), seat))
            times[game.board.size].append(1000 * (time.process_time() - start))
            yield from ((each, game) for each in picked)


def _how_often(outcomes: list[tuple[float, float]]) -> str:
    helped = sum(ours * (1 - theirs) for ours, theirs in outcomes)
    hurt = sum((1 - ours) * theirs for ours, theirs in outcomes)
    return f"{helped / (helped + hurt):.0%} ({len(outcomes):,})" if helped + hurt else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="game records with the default rules, oldest first")
    parser.add_argument("--games", type=int, default=400, help="how many of the last to review")
    arguments = parser.parse_args()
    times: dict[int, list[float]] = defaultdict(list)
    outcomes, teams = defaultdict(list), []
    for judged, game in reviews(read_games(arguments.file)[-arguments.games :], times):
        # That a fifth rejection loses is a rule, and needs no check.
        if judged.grade is not Grade.FAIR and judged.clues[0].kind is not Fact.FIFTH_TEAM:
            result = outcome(judged, game)
            outcomes[kind_of(judged), judged.grade, judged.sureness].append(result)
            teams += [result] * (kind_of(judged) == "Good's teams" and judged.better is not None)
    levels = sorted(Sureness, reverse=True)
    row("Advice", "", *(level.name.lower() for level in levels))
    for kind in sorted({kind for kind, _grade, _sureness in outcomes}):
        for grade, label in ((Grade.MISTAKE, "better move"), (Grade.GOOD, "praise")):
            row(kind, label, *(_how_often(outcomes[kind, grade, level]) for level in levels))
    ours, theirs = map(fmean, zip(*teams, strict=True))
    print(f"\nOf {len(teams)} Good teams faulted, {theirs:.0%} were safe; the better, {ours:.0%}.")
    for size, each in sorted(times.items()):
        print(f"{size} players: median {median(each):.0f} ms of CPU, most {max(each):.0f} ms")


if __name__ == "__main__":
    main()
