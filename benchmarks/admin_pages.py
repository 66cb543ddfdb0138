"""How long each admin page takes to draw, and in how many queries, as history grows.

python -m benchmarks.admin_pages [GAMES ...]

The first 10,000 games are simulated. The rest are copies of their rows, which is much quicker.
"""

import sys
import time
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from statistics import median
from typing import Any

from benchmarks.support.site import set_up

SIZES = (10_000, 100_000)
SIMULATED = 10_000
LIMIT_MS = 300
RUNS = 5
# The busiest of these groups has a tenth of the games.
GROUPS, PLAYERS = 20, 2_000
ORGANISERS_PAGES = (
    *("dashboard", "games", "games by role", "games, search for a name", "game", "players"),
    *("players by games", "busiest player", "groups", "groups by games", "busiest group"),
)


def fill(size: int) -> None:
    from django.db import connection

    from games.models import Game
    from games.simulation import simulate_games

    if (missing := min(size, SIMULATED) - Game.objects.count()) > 0:
        simulate_games(missing, groups=GROUPS, players=PLAYERS, days=1000)
    while (missing := size - Game.objects.count()) > 0:
        copy_games(missing)
    if connection.vendor == "postgresql":
        # What autovacuum does within a minute of a large import.
        connection.cursor().execute("VACUUM ANALYZE")


def copy_games(most: int) -> None:
    """Store the first games again under new ids, with every row that a simulated game has."""
    from django.core.management.color import no_style
    from django.db import connection, transaction
    from django.db.models import F, TextField
    from django.db.models.functions import Cast

    from games.models import Game, Notice, Proposal, Quest, Seat, Vote
    from games.stats.models import GameSummary, SeatSummary

    # Ids run from 1 with no gaps, so a copy's id is its original's plus its model's count.
    counts: dict[Any, int] = {each: each.objects.count() for each in (Game, Seat, Quest, Proposal)}
    ways_to_game = {Game: "pk", Proposal: "quest__game", Vote: "proposal__quest__game"}
    models: Any = (Game, Seat, Notice, GameSummary, SeatSummary, Quest, Proposal, Vote)
    with transaction.atomic(), connection.cursor() as cursor:
        for model in models:
            values: dict[str, Any] = {}
            for field in model._meta.concrete_fields:
                if shift := counts.get(model if field.name == "id" else field.related_model):
                    values[field.column] = F(field.attname) + shift
                elif field.name != "id":
                    values[field.column] = F(field.attname)
            if model is Game:
                values["record_id"] = Cast(values["id"], TextField())
            first = {f"{ways_to_game.get(model, 'game')}__lte": min(most, counts[Game])}
            rows = model.objects.filter(**first).order_by("pk").values_list(*values.values())
            select, params = rows.query.sql_with_params()
            names = ", ".join(map(connection.ops.quote_name, values))
            cursor.execute(f"INSERT INTO {model._meta.db_table} ({names}) {select}", params)
        # The copies brought their own ids.
        for statement in connection.ops.sequence_reset_sql(no_style(), list(counts)):
            cursor.execute(statement)


def organiser_of(group: Any, player: Any) -> Any:
    """The account of someone whose league has had this group from its first game."""
    from games.leagues.models import Membership
    from games.leagues.services.people.organising import found_league, league_of, organiser_account

    if league_of(group) is None:
        found_league(name="Benchmark", group=group, organiser=player)
        Membership.objects.update(since=datetime(2000, 1, 1, tzinfo=UTC))
    league_of(group).organisers.add(player)
    return organiser_account(player)


def pages() -> dict[str, Callable[[], object]]:
    from django.contrib.auth.models import User
    from django.db.models import Count
    from django.test import Client

    from games.models import Game, Group, Player
    from games.stats.careers import Career
    from games.stats.models import SeatSummary
    from telegram_bot.handlers.personal.stats import career_text, top_text

    def get(client: Client, address: str) -> None:
        response = client.get(f"/admin/{address}")
        assert response.status_code == 200, (address, response.status_code)

    group = Group.objects.annotate(size=Count("games")).latest("size")
    player = (
        Player.objects.filter(seats__game__group=group).annotate(size=Count("seats")).latest("size")
    )
    game = group.games.latest("pk")
    admin, organiser = Client(SERVER_NAME="localhost"), Client(SERVER_NAME="localhost")
    admin.force_login(
        User.objects.get_or_create(username="admin", is_staff=True, is_superuser=True)[0]
    )
    organiser.force_login(organiser_of(group, player))
    addresses = {
        "dashboard": "",
        "dashboard, filtered": f"?group={group.pk}&size=7&since=2000-01-01",
        "games": "games/game/",
        "games, last page": f"games/game/?p={Game.objects.count() // 30}",
        "games by date": "games/game/?o=4&since=2000-01-01",
        "games by ending": "games/game/?ending=assassin_missed",
        "games by role": "games/game/?role=merlin",
        "games by status": "games/game/?status=finished",
        "games by player and role": f"games/game/?player={player.pk}&role=merlin",
        "games by group and size": f"games/game/?group={group.pk}&size=5",
        "games, search for a name": f"games/game/?q={player.name}",
        "games, search for a letter": "games/game/?q=a",
        "game": f"games/game/{game.pk}/change/",
        "replay": f"games/game/{game.pk}/replay/",
        "players": "games/player/",
        "players by games": "games/player/?o=1",
        "players, search": "games/player/?q=an",
        "busiest player": f"games/player/{player.pk}/change/",
        "groups": "games/group/",
        "groups by games": "games/group/?o=1",
        "busiest group": f"games/group/{group.pk}/change/",
        "import": "games/game/import/",
        "users": "auth/user/",
    }
    seats = SeatSummary.objects.all()
    return {
        **{name: partial(get, admin, address) for name, address in addresses.items()},
        **{
            f"organiser: {name}": partial(get, organiser, addresses[name])
            for name in ORGANISERS_PAGES
        },
        "/stats in a group": lambda: career_text(Career(player, seats.filter(group=group)), ""),
        "/stats in private": lambda: career_text(Career(player, seats), ""),
        "/top": lambda: top_text(group),
    }


def measure(draw: Callable[[], object]) -> tuple[float, int]:
    """The median in milliseconds, and the number of queries."""
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    times = []
    for _ in range(RUNS):
        began = time.perf_counter()
        draw()
        times.append(1000 * (time.perf_counter() - began))
    with CaptureQueriesContext(connection) as queries:
        draw()
    return median(times), len(queries)


def main() -> None:
    set_up()
    from django.db import connection

    sizes = sorted(map(int, sys.argv[1:])) or SIZES
    results: dict[str, list[tuple[float, int]]] = {}
    for size in sizes:
        print(f"Storing {size:,} games on {connection.vendor}...", file=sys.stderr)
        fill(size)
        for name, draw in pages().items():
            results.setdefault(name, []).append(measure(draw))
    print(f"{connection.vendor:<36}" + "".join(f"{size:>16,} games" for size in sizes))
    for name, row in results.items():
        print(f"{name:<36}" + "".join(f"{ms:>8.0f} ms {count:>2} queries" for ms, count in row))
    missed = [
        name
        for name, row in results.items()
        if any(ms >= LIMIT_MS or count > row[0][1] for ms, count in row)
    ]
    if missed:
        sys.exit(f"Over {LIMIT_MS} ms, or with more queries: {'; '.join(missed)}")


if __name__ == "__main__":
    main()
