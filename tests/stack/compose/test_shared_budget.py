from telegram_standin import Limits, StandIn
from tests.support.stack.compose import settings_for
from tests.support.stack.database import query
from tests.support.stack.processes import free_port


def test_two_bots_keep_to_the_limit_whichever_of_them_reaches_redis(start, new_database, redis):
    # Room for calls that a busy machine holds up, but not for half as many again.
    with StandIn(limits=Limits(per_second=14)) as telegram:
        database = new_database("postgres")
        settings = settings_for(telegram) | {
            "DATABASE_URL": database,
            "TELEGRAM_CALLS_PER_SECOND": "10",
        }
        start("avalon migrate", **settings).succeed()
        cut_off = start("avalon bot", REDIS_URL=f"redis://127.0.0.1:{free_port()}/0", **settings)
        start("avalon bot", REDIS_URL=redis.url, **settings)
        bots = "SELECT id FROM telegram_bot_botprocess"
        cut_off.wait_for(lambda: len(query(database, bots)) == 2)

        people = [telegram.user("Ann") for _ in range(100)]
        for user in people:
            user.say(user.chat, "/help")
        cut_off.wait_for(lambda: people[50].chat.bot_messages)
        redis.crash_and_restart()
        cut_off.wait_for(lambda: all(user.chat.bot_messages for user in people))

        assert not [call for call in telegram.calls if call.status == 429]
