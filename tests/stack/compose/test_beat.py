from contextlib import closing

import time_machine
from celery import Celery
from redis import Redis

from avalon_site.beat import EverySecond
from tests.conftest import NOON


def test_beat_goes_on_when_the_clock_is_set_back(redis):
    with (
        Celery(broker=redis.url, set_as_current=False, fixups=[]) as app,
        time_machine.travel(NOON, tick=False) as clock,
        closing(Redis.from_url(redis.url)) as broker,
    ):
        app.conf.beat_schedule = {"sweep": {"task": "sweep", "schedule": 1}}
        scheduler = EverySecond(app)
        for _ in range(3):
            assert scheduler.tick() == 1
            clock.shift(-600)
        assert broker.llen("celery") == 3
