"""What it costs to store one press, on a site and on one ten times its size.

The two take turns, so that the machine's moods fall on both alike.
"""

import time
from multiprocessing import get_context
from multiprocessing.connection import Connection
from statistics import median

from benchmarks.support.site import set_up
from telegram_standin import StandIn

SIZES = (1_000, 10_000)
PRESSES = 1_000


def site(size: int, turns: Connection) -> None:
    """`size` live games and as many finished. Each turn stores a press and reports its time."""
    set_up()
    from games.simulation.sample_games import simulate_games
    from telegram_bot.handlers.requests import Answer
    from telegram_bot.receiving.batch import store_updates
    from tests.support.bot.live_games import open_votes

    simulate_games(size)
    for vote in open_votes(StandIn(limits=None), size)[:: size // PRESSES]:
        user, data = vote.users[0], vote.message.button("Approve").callback_data
        query = {"id": "1", "from": user.to_json(), "chat_instance": "1", "data": data}
        query["message"] = vote.message.to_json()
        turns.recv()
        start = time.perf_counter()
        ((_query_id, answer),) = store_updates([{"update_id": user.id, "callback_query": query}])
        turns.send(time.perf_counter() - start)
        assert isinstance(answer, Answer)
        assert answer.text.startswith("You voted")


if __name__ == "__main__":
    context = get_context("spawn")
    pipes = {size: context.Pipe() for size in SIZES}
    sites = [context.Process(target=site, args=(size, pipes[size][1])) for size in SIZES]
    costs: dict[int, list[float]] = {size: [] for size in SIZES}
    for process in sites:
        process.start()
    for _ in range(PRESSES):
        for size, (turns, _theirs) in pipes.items():
            turns.send(None)
            costs[size].append(turns.recv())
    for process in sites:
        process.join()
    small, large = (median(costs[size]) for size in SIZES)
    print(f"A press takes {small * 1000:.2f} ms, and {large / small:.2f} times that at ten times")
