"""python -m benchmarks.computers.likeness FILE WEIGHTS: do computers foresee a person's move?

WEIGHTS come from `avalon fit_model` on the games before the last 2,500 of FILE.
"""

import argparse
from collections import defaultdict
from functools import cache, partial
from pathlib import Path
from random import Random

from benchmarks.model import read_games
from benchmarks.support.intervals import row, share
from games.inference.computer.cards import fail_chance
from games.inference.computer.mind import Mind
from games.inference.computer.teams import approval_chance, team_chances
from games.inference.decisions import Decision, decisions
from games.inference.habits.features import possible_teams
from games.inference.learning.weights_file import load
from games.inference.level import Level
from games.inference.suspicion.seating import mask_of
from games.replay.rebuilding import steps_of
from games.rules.board import QuestPlayed
from games.rules.moves import CastVote, PlayCard, Propose

KINDS = {CastVote: "A vote", Propose: "A team", PlayCard: "Evil's card"}


def baseline_foresees(decision: Decision, rng: Random) -> bool:
    """Approve a team that you are on, and the fifth. Take yourself and the best records. Fail."""
    board, move = decision.view.board, decision.move
    if isinstance(move, CastVote):
        return move.approve == (move.seat in board.team or board.is_last_proposal)
    if isinstance(move, PlayCard):
        return not move.success
    assert isinstance(move, Propose)
    quests = [event for event in board.history if isinstance(event, QuestPlayed)]

    def rank(seat: int) -> tuple[bool, int, int, float]:
        failed = [quest.fails > 0 for quest in quests if seat in quest.team]
        return seat != move.seat, failed.count(True), -failed.count(False), rng.random()

    return set(sorted(board.seats, key=rank)[: len(move.team)]) == set(move.team)


def computer_foresees(decision: Decision, mind: Mind) -> bool:
    """Whether the person's move is the computer's likeliest."""
    move = decision.move
    if isinstance(move, CastVote):
        return move.approve == (approval_chance(mind) > 0.5)
    if isinstance(move, PlayCard):
        return move.success == (fail_chance(mind) < 0.5)
    assert isinstance(move, Propose)
    assert move.quest is not None
    likeliest = possible_teams(mind.board, move.quest)[team_chances(mind, move.quest).argmax()]
    return bool(likeliest == mask_of(move.team))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="game records, oldest first")
    parser.add_argument("weights", type=Path)
    parser.add_argument("--later", type=int, default=2500, help="how many games to test on")
    given = parser.parse_args()
    network_for, rng = cache(partial(load, path=given.weights)), Random(0)
    hits = defaultdict(list)
    for game in read_games(given.file)[-given.later :]:
        for decision in decisions(steps_of(game)):
            if type(decision.move) in KINDS:
                minds = (Mind(decision.view, rng, level, network_for) for level in Level)
                ours = (computer_foresees(decision, mind) for mind in minds)
                hits[type(decision.move)].append((baseline_foresees(decision, rng), *ours))
    row("Foreseen", "Moves", "Baseline", *(level.title() for level in Level))
    for kind, name in KINDS.items():
        row(name, f"{len(hits[kind]):,}", *map(share, zip(*hits[kind], strict=True)))


if __name__ == "__main__":
    main()
