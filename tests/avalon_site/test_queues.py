import asyncio

import pytest

from avalon_site.serving.gate import queues
from avalon_site.serving.gate.queues import Busy, FairQueue


def served(kinds, **limits):
    """The order of the turns when all ask at once, and the most that ran together."""
    queue, order, running = FairQueue(share=1, **limits), [], []

    async def ask(kind):
        try:
            async with queue.turn(kind):
                running.append(1)
                order.append(kind)
                await asyncio.sleep(0)
                running.append(-1)
        except Busy:
            order.append(kind.upper())

    async def everyone():
        await asyncio.gather(*map(ask, kinds))

    asyncio.run(everyone())
    return "".join(order), max(sum(running[:end]) for end in range(len(running)))


def test_a_crowd_at_one_page_leaves_the_others_their_turns():
    assert served("aaaaabbc", at_once=1, of_a_kind=1, places=9) == ("abcabaaa", 1)


def test_a_full_queue_refuses_only_its_own_kind():
    assert served("aaaab", at_once=1, of_a_kind=1, places=2) == ("AAaba", 1)


def test_one_kind_cannot_take_every_slot():
    assert served("aaaa", at_once=4, of_a_kind=2, places=9)[1] == 2
    assert served("aabbcc", at_once=4, of_a_kind=2, places=9)[1] == 4


def test_a_wait_ends_and_no_failure_keeps_its_place(monkeypatch):
    queue = FairQueue(at_once=1, of_a_kind=1, places=2, share=1)

    async def second_in_line():
        async with queue.turn("a"):
            monkeypatch.setattr(queues, "LONGEST_WAIT", 0)
            try:
                async with queue.turn("a"):
                    pytest.fail("Two turns at once")
            finally:
                monkeypatch.undo()

    async def again_and_again():
        for _ in range(3):
            with pytest.raises(Busy):
                await second_in_line()
        async with queue.turn("a"):
            return "served"

    assert asyncio.run(again_and_again()) == "served"


def test_the_rest_after_a_costly_page_is_taken_by_its_own_kind(monkeypatch):
    monkeypatch.setattr(queues, "_CREDIT", 0)
    queue, order = FairQueue(at_once=1, of_a_kind=1, places=9, share=0.001), []

    async def ask(kind):
        async with queue.turn(kind):
            order.append(kind)

    async def a_costly_page_twice_and_then_another():
        await ask("costly")
        resting = asyncio.create_task(ask("costly"))
        await asyncio.sleep(0)
        await ask("cheap")
        resting.cancel()

    asyncio.run(a_costly_page_twice_and_then_another())
    assert order == ["costly", "cheap"]
