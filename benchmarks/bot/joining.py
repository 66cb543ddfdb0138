"""How soon Join, Start game and /newgame are answered, with Telegram 0.1 s away. In real time."""

import asyncio
import time
from collections import defaultdict
from statistics import median

from benchmarks.support.site import set_up
from telegram_standin import StandIn

LATENCY = 0.1
TABLES = 4

with StandIn(latency=LATENCY, limits=None) as telegram:
    set_up(TELEGRAM_API_URL=telegram.url, TELEGRAM_BOT_TOKEN=telegram.token)

    from tests.support.bot.chat import RunningBot

    bot = RunningBot(telegram, clock=None)
    running = asyncio.run_coroutine_threadsafe(bot.runtime.run(), bot.loop)
    time.sleep(4)
    waits = defaultdict(list)
    for table in range(TABLES + 1):
        party, suffix = bot.party(7), ""
        if table == TABLES:
            telegram.fail("hang", "getChatMember", probability=1)
            suffix = ", if lookups hang"
        asked = party.users[0].say(party.group, "/newgame")
        lobby = telegram.wait_until(lambda group=party.group: group.last)  # type: ignore[misc]
        waits["/newgame" + suffix].append(lobby.time - asked.time)
        presses = [*((user, "Join") for user in party.users[1:]), (party.users[0], "Start game")]
        for user, label in presses:
            time.sleep(2 * LATENCY)
            press = user.press(lobby, label)
            waits[label + suffix].append(press.wait().time - press.time)
    print(f"{'Seconds until answered':<28} Median  Longest")
    for name, seconds in waits.items():
        print(f"{name:<28} {median(seconds):>6.2f} {max(seconds):>8.2f}")
    running.cancel()
    bot.close()
