import asyncio
import time

import pytest
import telegram
import time_machine
from telegram.request import HTTPXRequest

from telegram_standin import StandIn


class BlockingBot:
    """python-telegram-bot's Bot, with each call run to its end."""

    def __init__(self, tg, runner):
        self.runner = runner
        # Plain HTTP needs no certificates, and loading them is most of a test's time.
        request = HTTPXRequest(httpx_kwargs={"verify": False, "trust_env": False})
        self.bot = telegram.Bot(
            tg.token, base_url=f"{tg.url}/bot", request=request, get_updates_request=request
        )

    def __getattr__(self, name):
        return lambda *args, **kwargs: self.runner.run(getattr(self.bot, name)(*args, **kwargs))

    def drain(self, **kwargs):
        """Every waiting update, confirmed."""
        updates = self.get_updates(**kwargs)
        if updates:
            self.get_updates(offset=updates[-1].update_id + 1)
        return updates


@pytest.fixture
def options():
    return {}


@pytest.fixture
def tg(options):
    with StandIn(**{"limits": None, **options}) as stand_in:
        yield stand_in


@pytest.fixture
def bot(tg):
    with asyncio.Runner() as runner:
        bot = BlockingBot(tg, runner)
        bot.initialize()
        yield bot
        bot.shutdown()


@pytest.fixture
def ann(tg):
    return tg.user("Ann", username="ann_a")


@pytest.fixture
def bob(tg):
    return tg.user("Bob")


@pytest.fixture
def group(tg, ann, bob):
    return tg.group("Friends", members=[ann, bob], admins=[ann])


@pytest.fixture
def clock():
    with time_machine.travel(int(time.time()), tick=False) as traveller:
        yield traveller
