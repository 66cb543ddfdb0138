import json
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from games.stats.models import GameSummary, SeatSummary
from games.stats.overview import Overview


class Command(BaseCommand):
    help = "Print totals for all finished games. Games with computer players are counted apart."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="print them as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        totals = _totals(with_computers=False) | {"with_computers": _totals(with_computers=True)}
        if options["json"]:
            self.stdout.write(json.dumps(totals, indent=2))
        else:
            self._print(totals)

    def _print(self, totals: dict[str, Any], indent: str = "") -> None:
        for key, value in totals.items():
            label = indent + key.replace("_", " ").capitalize()
            if isinstance(value, int):
                self.stdout.write(f"{label:<24}{value:>10,}")
            elif value:
                self.stdout.write(label)
                self._print(value, indent + "  ")


def _totals(*, with_computers: bool) -> dict[str, Any]:
    overview = Overview(GameSummary.objects.filter(with_computers=with_computers))
    seats = SeatSummary.objects.filter(with_computers=with_computers, player__is_computer=False)
    return {
        "games": overview.games,
        "players": seats.exclude(game__summary__winner="").values("player").distinct().count(),
        "without_history": overview.games - overview.with_history,
        "proposals": overview.proposals,
        "quests": overview.quests,
        "good_wins": overview.good_wins.hits,
        "timeouts": overview.timeouts,
        "unfinished": overview.unfinished,
        "endings": {ending.value: games for ending, games in overview.endings.items()},
        "sizes": {
            str(size): {"games": wins.total, "good_wins": wins.hits}
            for size, wins in sorted(overview.good_wins_by_size.items())
        },
    }
