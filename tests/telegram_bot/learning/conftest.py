from random import Random

import pytest

from games.services.sweeps import computer_turns
from tests.support.bot.learner import Learner


@pytest.fixture
def learner(bot, monkeypatch):
    monkeypatch.setattr(computer_turns, "chance", Random(0))
    return Learner(bot)
