"""How long /learn takes someone who reads every word and does as its hints say."""

import re
from statistics import median

import time_machine
from django.utils import timezone

from benchmarks.support.site import set_up
from telegram_standin import StandIn

LESSONS = 20
UNLIMITED = "1000000"
WORDS_A_MINUTE = 200
# Assumed: finding and pressing a button, and at most one round of the computers' loop.
SECONDS_A_TAP, SECONDS_A_STEP = 1.0, 0.5


def measure(learner: "Learner") -> dict[str, float]:
    learner.say("/learn")
    ending = learner.play()
    texts = [*learner.read, ending.text]
    words = sum(len(re.findall(r"\w[\w'–]*", text)) for text in texts)
    waits = learner.loaded.step * SECONDS_A_STEP
    minutes = words / WORDS_A_MINUTE + (learner.taps * SECONDS_A_TAP + waits) / 60
    return {
        "Messages": len(texts),
        "Words": words,
        "Taps": learner.taps,
        "Seconds of waiting": waits,
        "Minutes": minutes,
    }


with StandIn(limits=None) as telegram:
    set_up(
        TELEGRAM_API_URL=telegram.url,
        TELEGRAM_BOT_TOKEN=telegram.token,
        TELEGRAM_CHAT_CALLS_PER_SECOND=UNLIMITED,
        TELEGRAM_CALLS_PER_SECOND=UNLIMITED,
    )

    from tests.support.bot.chat import RunningBot
    from tests.support.bot.learner import Learner

    with time_machine.travel(timezone.now(), tick=False) as clock:
        bot = RunningBot(telegram, clock)
        lessons = [measure(Learner(bot)) for _ in range(LESSONS)]
        bot.close()

print(f"{f'{LESSONS} lessons':<20}{'least':>8}{'median':>8}{'most':>8}")
for name in lessons[0]:
    figures = [lesson[name] for lesson in lessons]
    print(f"{name:<20}" + "".join(f"{each(figures):>8.1f}" for each in (min, median, max)))
