"""Each chat command, button and CLI command, on a small site and on a large one."""

import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from statistics import median

import time_machine
from django.utils import timezone

from benchmarks.support.site import set_up
from telegram_standin import StandIn

SIZES = (100, 10_000)
UNLIMITED = "1000000"
IN_GROUP = (
    "status history myrole rules help stats top league standings settings extend pause resume"
)
IN_PRIVATE = "start games stats notify settings privacy organise dashboard forgetme"
timings: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))


def timed(name: str, size: int, work: Callable[[], object]) -> None:
    start = time.perf_counter()
    work()
    timings[name][size].append(1000 * (time.perf_counter() - start))


def measure_chat(size: int, club: "Group") -> None:
    """From the message or press until the bot has nothing more to send, in the busiest group."""
    party = bot.party(7, supergroup=True)
    Group.objects.filter(pk=club.pk).update(chat_id=party.group.id, last_setup={})
    regulars = Player.objects.filter(seats__game__group=club).distinct().order_by("pk")
    for user, player in zip(party.users, regulars, strict=False):
        Player.objects.filter(pk=player.pk).update(telegram_id=user.id)
    ann = party.users[0]
    timed("/newgame, six Joins", size, party.open)
    timed("Start game, seven roles", size, partial(party.press, ann, "Start game"))
    timed("Pick and propose", size, party.propose)
    timed("Seven votes", size, partial(party.vote, False))
    for name in IN_GROUP.split():
        timed(f"/{name}", size, partial(party.say, ann, f"/{name}"))
    for name in IN_PRIVATE.split():
        timed(f"/{name} in private", size, partial(bot.say, ann, ann.chat, f"/{name}"))
    party.say(ann, "/status")
    for _ in range(3):
        party.quest()
    timed("Assassinate, with the picture", size, partial(party.assassinate, hit=True))
    timed("/review in private", size, partial(bot.say, ann, ann.chat, "/review"))
    measure_plot_cards(size, party)


def measure_plot_cards(size: int, party: "Party") -> None:
    party.start_with_plots("king_returns are_you_the_one", secret_votes=True)
    holder, neighbour = party.after_leader(2), party.after_leader(3)
    for _ in range(2):
        timed("Pick and give a plot card", size, partial(party.give, holder))
    timed("Pick and play one", size, partial(party.choose, holder, [neighbour], "Play card"))
    party.propose()
    timed("Keep my cards", size, partial(party.press, holder, "Keep my cards"))
    timed("Seven secret votes", size, party.vote)
    for name in ("history", "rules"):
        timed(f"/{name} with plot cards", size, partial(party.say, holder, f"/{name}"))
    for user in party.users:
        party.say(user, "/cancel")


def measure_cli(size: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        games, backup = f"{folder}/games.jsonl", f"{folder}/site.backup"
        for name, *arguments in (
            ["migrate"],
            ["admin_link"],
            ["stats", "--json"],
            ["export_games", games],
            ["import_games", games],
            ["analyze", games],
            ["backup", backup],
            ["restore", "--replace", backup],
        ):
            command = [sys.executable, "manage.py", name, *arguments]
            run = partial(subprocess.run, command, check=True, capture_output=True)
            timed(f"avalon {name}", size, run)


with StandIn(limits=None) as telegram:
    set_up(
        TELEGRAM_API_URL=telegram.url,
        TELEGRAM_BOT_TOKEN=telegram.token,
        TELEGRAM_GROUP_CALLS_PER_MINUTE=UNLIMITED,
        TELEGRAM_CHAT_CALLS_PER_SECOND=UNLIMITED,
        TELEGRAM_CALLS_PER_SECOND=UNLIMITED,
    )

    from games.leagues.demo import build_demo_league
    from games.models import Game, Group, Player
    from games.simulation.sample_games import simulate_games
    from tests.support.bot.chat import Party, RunningBot

    for size in SIZES:
        club = simulate_games(size - Game.objects.count())[0]
        build_demo_league(club)
        with time_machine.travel(timezone.now(), tick=False) as clock:
            bot = RunningBot(telegram, clock)
            for _ in range(3):
                measure_chat(size, club)
            bot.close()
        measure_cli(size)

print(f"{'Milliseconds, with this many games':<36}" + "".join(f"{size:>8}" for size in SIZES))
for name, by_size in timings.items():
    print(f"{name:<36}" + "".join(f"{median(by_size[size]):>8.0f}" for size in SIZES))
