import asyncio
import signal
from contextlib import aclosing

import pytest

from telegram_bot.sending.budget import OverallBudget
from telegram_bot.sending.shared_budget import SharedBudget


@pytest.fixture(autouse=True)
def ten_calls_in_a_long_second(settings, redis, monkeypatch):
    settings.REDIS_URL, settings.TELEGRAM_CALLS_PER_SECOND = redis.url, 10
    monkeypatch.setattr(OverallBudget, "WINDOW", 50)


def with_two_processes(scenario):
    async def run():
        async with aclosing(SharedBudget()) as first, aclosing(SharedBudget()) as second:
            first.processes = second.processes = 2
            await scenario(first, second)

    asyncio.run(run())


def test_what_one_process_spends_the_other_cannot():
    async def scenario(first, second):
        assert await first.reserve(8) == 8
        assert await second.reserve(8) == 2
        await second.spend(0)
        await first.spend(3)
        assert await second.reserve(8) == 7

    with_two_processes(scenario)


def test_calls_leave_the_budget_as_they_grow_old(monkeypatch):
    async def scenario(first, second):
        await first.spend(await first.reserve(10))
        assert await second.reserve(1) == 0
        monkeypatch.setattr(OverallBudget, "WINDOW", 0)
        assert await second.reserve(10) == 10

    with_two_processes(scenario)


def test_after_a_wipe_a_process_still_keeps_to_the_limit(redis):
    async def scenario(first, _second):
        await first.spend(await first.reserve(7))
        redis.wipe()
        assert await first.reserve(10) == 3

    with_two_processes(scenario)


@pytest.mark.parametrize("trouble", [signal.SIGKILL, signal.SIGSTOP], ids=["dead", "frozen"])
def test_with_redis_away_each_process_keeps_to_its_share(redis, trouble):
    async def scenario(first, second):
        redis.process.signal(trouble)
        assert [await first.reserve(10), await second.reserve(10)] == [5, 5]

    with_two_processes(scenario)
