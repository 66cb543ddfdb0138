import re
from datetime import UTC, datetime
from functools import cache
from random import Random

import hypothesis
import pytest
import time_machine

from games.services.seating import lobby
from telegram_bot.client import transport
from telegram_bot.handlers import throttle
from telegram_standin import StandIn
from tests.support.bot.chat import RunningBot
from tests.support.bot.tdlib import faults_in_calls

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")

pytest_plugins = [
    "tests.support.browser",
    "tests.support.no_skips",
    "tests.support.pace",
    "tests.support.game_writes",
    "tests.support.miniapp.client",
    "tests.support.miniapp.phone",
]

NEVER_ACCEPTED = re.compile("parse entities|button|too.long", re.IGNORECASE)
NOON = datetime(2027, 3, 10, 12, tzinfo=UTC)
# Loading the certificates takes as long as a short test.
roots_loaded_once = cache(transport.trusted_roots)


@pytest.fixture
def bot(request, transactional_db, settings, monkeypatch, caplog):
    """The bot and a stand-in. Mark a test `flood_limits` to have both keep Telegram's limits."""
    limited = request.node.get_closest_marker("flood_limits")
    if not limited:
        settings.TELEGRAM_GROUP_CALLS_PER_MINUTE = 10**6
        settings.TELEGRAM_CHAT_CALLS_PER_SECOND = settings.TELEGRAM_CALLS_PER_SECOND = 10**6
    monkeypatch.setattr(lobby, "chance", Random(0))
    monkeypatch.setattr(throttle, "_recent", {})
    monkeypatch.setattr(transport, "trusted_roots", roots_loaded_once)
    with (
        time_machine.travel(NOON, tick=False) as clock,
        StandIn(**{} if limited else {"limits": None}) as tg,
    ):
        settings.TELEGRAM_API_URL, settings.TELEGRAM_BOT_TOKEN = tg.url, tg.token
        running = RunningBot(tg, clock)
        yield running
        running.close()
    if not request.node.get_closest_marker("logs_errors"):
        assert not [each for each in caplog.get_records("call") if each.levelname == "ERROR"]
        # A call that Telegram can never accept is a fault, whatever the test was about.
        assert not [call.error for call in tg.calls if NEVER_ACCEPTED.search(call.error)]
    assert not faults_in_calls(tg)
