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
# The busiest of these has a tenth of the games, and a league. Most others then become one group.
GROUPS, PLAYERS = 20, 2_000
# Of kicks, of bans and of reports, in the largest group. A tenth are about its busiest player.
INCIDENTS = 5_000
ORGANISERS_PAGES = (
    *("dashboard", "games", "games by role", "games, search for a name", "game", "players"),
    *("players by games", "busiest player", "groups", "groups by games", "busiest group"),
    "two players",
)
GROUP_ADMINS_PAGES = (
    *(*ORGANISERS_PAGES, "replay", "companions", "two players by name", "games lost in a role"),
    *("games by winner", "games with computers", "games, search for a record", "share"),
    *("bans", "bans, search", "ban someone", "reports", "reports, search"),
)


def fill(size: int) -> None:
    from django.db import connection

    from games.models import Game
    from games.simulation.sample_games import simulate_games

    if (missing := min(size, SIMULATED) - Game.objects.count()) > 0:
        simulate_games(missing, groups=GROUPS, players=PLAYERS, days=1000)
        merge_groups()
        add_incidents()
    while (missing := size - Game.objects.count()) > 0:
        copy_games(missing)
    if connection.vendor == "postgresql":
        # What autovacuum does within a minute of a large import.
        connection.cursor().execute("VACUUM ANALYZE")


def merge_groups() -> None:
    """So that one group has most of the games. The two busiest stay as they are."""
    from django.db.models import Count

    from games.models import Game, Group
    from games.stats.models import GameSummary, SeatSummary

    _league, _rival, large, *rest = Group.objects.annotate(size=Count("games")).order_by("-size")
    Game.objects.filter(group__in=rest).move_to(large)
    for model in (GameSummary, SeatSummary):
        model.objects.filter(group__in=rest).update(group=large)


def add_incidents() -> None:
    from django.db.models import Count

    from games.conduct.models import Ban, Report
    from games.models import Group, Kick, Seat

    group = Group.objects.annotate(size=Count("games")).latest("size")
    busiest, admin = busiest_in(group)
    seats = Seat.objects.filter(game__group=group).values_list("game", "player")[:INCIDENTS]
    about = [(game, player if n % 10 else busiest.pk) for n, (game, player) in enumerate(seats)]
    Kick.objects.bulk_create(
        Kick(game_id=game, player_id=player, step=1, by=admin) for game, player in about
    )
    Ban.objects.bulk_create(Ban(group=group, player_id=player, by=admin) for _, player in about)
    Report.objects.bulk_create(
        Report(group=group, game_id=game, player_id=player, reporter=admin, words="Stalls")
        for game, player in about
    )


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


def busiest_in(group: Any) -> list[Any]:
    from django.db.models import Count

    from games.models import Player

    players = Player.objects.filter(summaries__group=group).annotate(size=Count("summaries"))
    return list(players.order_by("-size")[:2])


def addresses_about(group: Any) -> dict[str, str]:
    from games.models import Game

    (player, other), game = busiest_in(group), group.games.earliest("pk")
    return {
        "dashboard": "",
        "dashboard, filtered": f"?group={group.pk}&size=7&since=2000-01-01",
        "games": "games/game/",
        "games, last page": f"games/game/?p={Game.objects.count() // 30}",
        "games by date": "games/game/?o=4&since=2000-01-01",
        "games by ending": "games/game/?ending=assassin_missed",
        "games by role": "games/game/?role=merlin",
        "games by option": "games/game/?option=plot_cards=true",
        "games by status": "games/game/?status=finished",
        "games by player and role": f"games/game/?player={player.pk}&role=merlin",
        "games by group and size": f"games/game/?group={group.pk}&size=5",
        "games, search for a name": f"games/game/?q={player.name}",
        "games, search for a letter": "games/game/?q=a",
        "games lost in a role": f"games/game/?q={player.name}&role=merlin&result=lost",
        "games by winner": "games/game/?winner=good",
        "games with computers": "games/game/?computers=1",
        "games, search for a record": f"games/game/?q={game.record_id}",
        "dashboard, computers": "?computers=1",
        "share": f"games/game/{game.pk}/share/",
        "game": f"games/game/{game.pk}/change/",
        "replay": f"games/game/{game.pk}/replay/",
        "players": "games/player/",
        "players by games": "games/player/?o=1",
        "players, search": "games/player/?q=an",
        "busiest player": f"games/player/{player.pk}/change/",
        "two players": f"games/player/compare/?a_id={player.pk}&b_id={other.pk}",
        "two players by name": f"games/player/compare/?a={player.name[1:]}&b={other.name}",
        "companions": f"games/player/compare/?a_id={player.pk}",
        "groups": "games/group/",
        "groups by games": "games/group/?o=1",
        "busiest group": f"games/group/{group.pk}/change/",
        "bans": "conduct/ban/",
        "bans, search": "conduct/ban/?q=an&ended=1",
        "ban someone": "conduct/ban/new/",
        "reports": "conduct/report/",
        "reports, search": "conduct/report/?q=an",
        "import": "games/game/import/",
        "users": "auth/user/",
    }


def pages() -> dict[str, Callable[[], object]]:
    from django.contrib.auth.models import User
    from django.db.models import Count
    from django.test import Client

    from games.access.accounts import account_of
    from games.access.adminships.confirming import confirm
    from games.models import Group
    from games.stats.careers import Career
    from games.stats.models import SeatSummary
    from telegram_bot.handlers.personal.stats import career_text, top_text

    def get(client: Client, address: str) -> None:
        response = client.get(f"/admin/{address}")
        assert response.status_code == 200, (address, response.status_code)

    def seen_by(user: User, group: Group, who: str = "", names: Any = None) -> dict[str, Any]:
        client, addresses = Client(SERVER_NAME="localhost"), addresses_about(group)
        client.force_login(user)
        return {who + name: partial(get, client, addresses[name]) for name in names or addresses}

    group, leagues, *_rest = Group.objects.annotate(size=Count("games")).order_by("-size")
    player, seats = busiest_in(group)[0], SeatSummary.objects.all()
    admin = User.objects.get_or_create(username="admin", is_staff=True, is_superuser=True)[0]
    confirm(group_admin := account_of(busiest_in(group)[1]), group)
    organiser = organiser_of(leagues, busiest_in(leagues)[0])
    return {
        **seen_by(admin, group),
        **seen_by(organiser, leagues, "organiser: ", ORGANISERS_PAGES),
        **seen_by(group_admin.user, group, "group admin: ", GROUP_ADMINS_PAGES),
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
    print(f"{connection.vendor:<40}" + "".join(f"{size:>16,} games" for size in sizes))
    for name, row in results.items():
        print(f"{name:<40}" + "".join(f"{ms:>8.0f} ms {count:>2} queries" for ms, count in row))
    missed = [
        name
        for name, row in results.items()
        if any(ms >= LIMIT_MS or count > row[0][1] for ms, count in row)
    ]
    if missed:
        sys.exit(f"Over {LIMIT_MS} ms, or with more queries: {'; '.join(missed)}")


if __name__ == "__main__":
    main()
