"""How long the replay page and its picture take, for a usual game and for the longest."""

import statistics
import time
from collections.abc import Callable
from functools import partial
from random import Random

from benchmarks.support.site import set_up

RUNS = 9


def milliseconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(RUNS):
        began = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - began))
    return statistics.median(times)


def main() -> None:
    set_up()
    from django.test import RequestFactory

    from games.drawing.picture.grid_picture import grid_picture
    from games.replay.pages import replay_response
    from games.rules.engine.play import apply
    from games.rules.moves import Inspect
    from games.simulation.sample_games import simulated_state
    from games.wording.names import COMPUTER_MARK
    from tests.support.games import rules
    from tests.support.games.finished import NAMES, loaded_from

    simulated = [simulated_state(Random(seed)) for seed in range(41)]
    usual = sorted(simulated, key=lambda state: state.board.step)[20]
    roles = "merlin percival servant servant servant servant assassin morgana mordred oberon"
    longest = rules.new_game(roles, lady=True)
    for fails in [(), (6,), (), (7, 8), (6,)]:
        longest = rules.quest(rules.reject(longest, 4), fails)
        if longest.board.candidates and longest.board.quests_played > 1:
            longest = apply(longest, Inspect(longest.awaited[0], longest.board.candidates[0]))

    print("Median ms\nplayers  steps  all-knowing  a player  picture  with all computers")
    for state in (usual, longest):
        loaded = loaded_from(state)
        everything, player = (
            milliseconds(partial(replay_response, RequestFactory().get("/", {"view": key}), loaded))
            for key in ("all", "2")
        )
        picture = milliseconds(partial(grid_picture, loaded.view(), loaded.stints))
        computers = loaded_from(state, [f"{COMPUTER_MARK} {name}" for name in NAMES])
        thinking = milliseconds(partial(replay_response, RequestFactory().get("/"), computers))
        times = f"{everything:12.0f} {player:9.0f} {picture:8.0f} {thinking:19.0f}"
        print(f"{state.board.size:7} {state.board.step:6} {times}")


if __name__ == "__main__":
    main()
