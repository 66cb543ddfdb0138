"""When each move of an ended game was made, and where its step is in the chat.

Only the admin's replay has these: the public one is never given them.
"""

from collections import defaultdict
from datetime import datetime
from typing import NamedTuple, assert_never

import msgspec

from games.models import StepLink
from games.models.loaded_game import LoadedGame
from games.rules import moves
from games.rules.deal import Options
from games.wording.names import Naming, isolated, names_of
from games.wording.variants.ladies import lady_name
from games.wording.variants.plots import plot_name

# A vote can be changed any number of times.
MOVES_SHOWN = 60


class StepLog(NamedTuple):
    moves: list[tuple[datetime, str]]
    # How many earlier moves of this step are not shown.
    left_out: int
    link: StepLink | None
    is_link_exact: bool


def step_logs(loaded: LoadedGame, steps: list[int], all_knowing: bool) -> list[StepLog]:
    """One for each of these steps. Step 0 is the deal."""
    # The end is a step of its own. Before it may be a vote that was called off, of up to two steps,
    # which has no frame in the replay.
    made, unframed = defaultdict(list), range(steps[-1] + 1, loaded.step)[-2:]
    rows = loaded.game.moves.filter(step__in=[*steps, *unframed]).order_by("pk")
    for step, at, move in rows.values_list("step", "at", "move"):
        made[step].append((at, move))
    links, logs = list(loaded.game.step_links.all()), []
    for step in steps:
        lines = _lines(loaded, step, made[step], all_knowing)
        if step == 0 and loaded.game.started_at:
            lines = [(loaded.game.started_at, "The game began")]
        for later in unframed if step == steps[-1] else ():
            lines += _lines(loaded, later, made[later], all_knowing)
        link = _nearest(links, step)
        left_out = max(len(lines) - MOVES_SHOWN, 0)
        logs.append(StepLog(lines[left_out:], left_out, link, bool(link and link.step == step)))
    return logs


def _nearest(links: list[StepLink], step: int) -> StepLink | None:
    """Of two that are as near, the later tells what came of the step."""
    return min(links, key=lambda link: (abs(link.step - step), -link.pk), default=None)


def _lines(
    loaded: LoadedGame, step: int, made: list[tuple[datetime, object]], all_knowing: bool
) -> list[tuple[datetime, str]]:
    decoded = [(at, msgspec.convert(stored, moves.Move)) for at, stored in made]
    # A change of holder is a move only if the one before had made any. Until then they are named.
    to_vacate = [move.seat for _at, move in decoded if isinstance(move, moves.Vacate)]
    lines, names = [], _naming(loaded, step, to_vacate)
    for at, move in decoded:
        if isinstance(move, moves.Vacate):
            to_vacate.remove(move.seat)
            names = _naming(loaded, step, to_vacate)
        lines.append((at, _words(move, names, loaded.board.options, all_knowing)))
    return lines


def _naming(loaded: LoadedGame, step: int, to_vacate: list[int]) -> Naming:
    seated = [
        stint
        for stint in loaded.stints
        if stint.from_step < step or (stint.from_step == step and stint.position not in to_vacate)
    ]
    return names_of(seated).naming(isolated)


def _words(move: moves.Move, names: Naming, options: Options, all_knowing: bool) -> str:
    if isinstance(move, moves.TimeOut):
        return "Time ran out"
    who = names([move.seat])
    match move:
        case moves.Propose():
            return f"{who} proposed {names(move.team)}"
        case moves.CastVote() if options.secret_votes and not all_knowing:
            return f"{who} voted"
        case moves.CastVote():
            return f"{who} voted {'Approve' if move.approve else 'Reject'}"
        case moves.PlayCard():
            card = "Success" if move.success else "Fail"
            return f"{who} played {card if all_knowing else 'a card'}"
        case moves.WithdrawCard():
            return f"{who} took a card back"
        case moves.Flip():
            if move.target is None:
                return f"{who} did not use Excalibur"
            return f"{who} used Excalibur on {names([move.target])}"
        case moves.Inspect():
            return f"{who} used the {lady_name(options)} on {names([move.target])}"
        case moves.GivePlot():
            return f"{who} gave {plot_name(move.card)} to {names([move.target])}"
        case moves.PlayPlot():
            on = "" if move.target is None else f" on {names([move.target])}"
            taking = f", and took {plot_name(move.taken)}" if move.taken else ""
            return f"{who} played {plot_name(move.card)}{on}{taking}"
        case moves.KeepPlot():
            return f"{who} kept {plot_name(move.card)}"
        case moves.Assassinate():
            return f"{who} named {names(move.named)}"
        case moves.Vacate():
            return f"{who} took over a seat"
        case _:
            assert_never(move)
