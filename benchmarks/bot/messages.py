"""Calls to the group in a whole game, with Telegram's limits kept. The clock is simulated."""

import time_machine
from django.utils import timezone

from benchmarks.support.site import set_up
from telegram_standin import StandIn

with StandIn() as telegram:
    set_up(TELEGRAM_API_URL=telegram.url, TELEGRAM_BOT_TOKEN=telegram.token)

    from tests.support.bot.chat import RunningBot
    from tests.support.bot.pacing import REFERENCE_GAME, group_calls, paced_party

    with time_machine.travel(timezone.now(), tick=False) as clock:
        bot = RunningBot(telegram, clock)
        print("Game       Players  Seconds a press  Sends  Edits  Pins  429s  Minutes")
        for name, size, thinking, quests in (
            *(("reference", size, 0, REFERENCE_GAME) for size in (5, 7, 10)),
            ("long", 10, 4, ((4, 0), (3, 1), (2, 1), (2, 0), (1, 0))),
        ):
            party = paced_party(bot, size)
            party.thinking = thinking
            party.play(quests)
            calls = group_calls(bot, party)
            counts = [
                sum(word in call.method for call in calls) for word in ("send", "edit", "pin")
            ]
            floods = sum(call.status == 429 for call in calls)
            minutes = (party.message.time - calls[0].time) / 60
            print(
                f"{name:<10} {size:>7} {thinking:>16} {counts[0]:>6} {counts[1]:>6} "
                f"{counts[2]:>5} {floods:>5} {minutes:>8.1f}"
            )
        bot.close()
