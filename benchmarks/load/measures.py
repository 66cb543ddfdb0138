"""Each measure, taken on whichever bot is polling the stand-in."""

import time
from datetime import timedelta
from random import Random
from statistics import quantiles

from django.utils import timezone

from games.models import Game, MoveEntry
from telegram_standin import Press, StandIn
from tests.support.bot.live_games import OpenVote

PRESSES_A_SECOND = 50


def p99(values: list[float]) -> float:
    return quantiles(values, n=100)[-1]


def delays(presses: list[Press]) -> list[float]:
    answers = [press.wait(timeout=120) for press in presses]
    assert all(answer.text.startswith("You voted") for answer in answers)
    return [answer.time - press.time for answer, press in zip(answers, presses, strict=True)]


def burst(telegram: StandIn, votes: list[OpenVote]) -> float:
    """Votes answered a second, when everyone in these groups presses at once, in random order."""
    ballots = [(user, vote.message) for vote in votes for user in vote.users]
    Random(0).shuffle(ballots)
    with telegram.world:
        presses = [user.press(message, "Approve") for user, message in ballots]
        start = time.time()
    ends = (press.time + delay for press, delay in zip(presses, delays(presses), strict=True))
    return len(presses) / (max(ends) - start)


def steady(votes: list[OpenVote]) -> list[float]:
    """Seconds from press to answer, with one press in each group, arriving at random."""
    rng, due, presses = Random(0), time.time(), []
    for vote in votes:
        due += rng.expovariate(PRESSES_A_SECOND)
        time.sleep(max(0, due - time.time()))
        presses.append(vote.users[0].press(vote.message, "Approve"))
    return delays(presses)


def make_due(votes: list[OpenVote], over_seconds: float) -> dict[int, float]:
    start = timezone.now() + timedelta(seconds=3)
    deadlines = {
        vote.game_id: start + timedelta(seconds=over_seconds * number / len(votes))
        for number, vote in enumerate(votes)
    }
    games = [Game(pk=pk, deadline=deadline) for pk, deadline in deadlines.items()]
    Game.objects.bulk_update(games, ["deadline"], batch_size=200)
    return {pk: deadline.timestamp() for pk, deadline in deadlines.items()}


def timeouts_applied(deadlines: dict[int, float]) -> dict[int, float]:
    timeouts = MoveEntry.objects.filter(game__in=deadlines)
    give_up = time.monotonic() + 120
    while timeouts.count() < len(deadlines):
        assert time.monotonic() < give_up, "Some timeouts were never applied"
        time.sleep(0.5)
    return {pk: at.timestamp() for pk, at in timeouts.values_list("game", "at")}
