"""How long the replay page and its picture take, for a usual game and for the longest."""

import statistics
import time
from collections.abc import Callable
from functools import partial
from random import Random

from benchmarks.site import set_up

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

    from games.replay.pages import replay_response
    from games.replay.picture import grid_picture
    from games.rules.moves import Inspect
    from games.rules.play import apply
    from games.simulation import simulated_state
    from tests.games.replay.finished import table_of
    from tests.games.rules import playing

    simulated = [simulated_state(Random(seed)) for seed in range(41)]
    usual = sorted(simulated, key=lambda state: state.board.step)[20]
    roles = "merlin percival servant servant servant servant assassin morgana mordred oberon"
    longest = playing.table(roles, lady=True)
    for fails in [(), (6,), (), (7, 8), (6,)]:
        longest = playing.quest(playing.reject(longest, 4), fails)
        if longest.board.candidates and longest.board.quests_played > 1:
            longest = apply(longest, Inspect(longest.awaited[0], longest.board.candidates[0]))

    print("Median ms\nplayers  steps  all-knowing  a player  picture")
    for state in (usual, longest):
        table = table_of(state)
        everything, player = (
            milliseconds(partial(replay_response, RequestFactory().get("/", {"view": key}), table))
            for key in ("all", "2")
        )
        picture = milliseconds(partial(grid_picture, table))
        board = state.board
        print(f"{board.size:7} {board.step:6} {everything:12.0f} {player:9.0f} {picture:8.0f}")


if __name__ == "__main__":
    main()
