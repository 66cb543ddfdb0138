import asyncio

from games.models import Heartbeat


def test_clocks_stop_as_soon_as_a_poll_is_overdue(bot):
    receiver = bot.runtime.receiver
    bot.settle()
    heard_until = Heartbeat.last(Heartbeat.LISTENING)
    bot.tg.fail("hang", "getUpdates")

    polling = asyncio.run_coroutine_threadsafe(receiver.poll(wait=0), bot.loop)
    bot.tg.wait_until(lambda: not receiver.is_caught_up, 60)
    assert not polling.done()
    polling.cancel()

    bot.clock.shift(3)
    bot.call(bot.runtime.keep_time())
    assert Heartbeat.last(Heartbeat.LISTENING) == heard_until
