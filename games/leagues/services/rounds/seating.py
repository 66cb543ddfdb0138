"""Who plays at which table, and where."""

from collections import Counter, defaultdict
from functools import partial
from itertools import cycle
from random import Random
from typing import NamedTuple

from django.db.models import Count, Q

from games.leagues.models import Attendance, CheckIn, Round, Venue
from games.leagues.scoring.draw import draw_tables, how_many_in_person, table_sizes
from games.leagues.services.ledger import byes_and_no_shows
from games.models import Group
from games.refused import Refused

_NO_GROUP = "The league has no group to play in. Meet in person, or add one in League settings."


class TooFewPlayers(Refused):
    """They would not fill one table."""


class Pool(NamedTuple):
    """Players who can be drawn together."""

    players: list[int]
    sizes: list[int]
    # Where their tables can play. Empty if they meet in person.
    homes: list[Group]


def pools_of(round: Round, chance: Random) -> list[Pool]:
    """Those in person first. Raises Refused unless there will be a table."""
    season, groups = round.season, list(round.season.league.groups)
    preferred = season.most_players if round.is_final else round.table_size
    sizes = partial(
        table_sizes,
        preferred=preferred,
        smallest=season.fewest_players,
        largest=season.most_players,
    )
    can_play = _by_venue(round)
    here, either, online = (can_play[v] for v in (Venue.IN_PERSON, Venue.MIXED, Venue.ONLINE))
    if not groups and (online or round.venue == Venue.ONLINE):
        raise Refused(_NO_GROUP)
    count = len(here) + len(either) + len(online)
    if round.is_final and count > season.most_players:
        raise Refused(f"A final is one table, of {season.most_players} players at most.")
    chance.shuffle(either)
    coming = len(either)
    if groups:
        coming = how_many_in_person(len(here), len(either), len(online), sizes, preferred)
    here, online = here + either[:coming], online + either[coming:]
    # A forum has room for every table. Any other group plays one game at a time.
    homes = [group for group in groups if group.is_forum][:1] or groups
    pools = [Pool(here, sizes(len(here)), []), Pool(online, sizes(len(online)), homes)]
    if not any(pool.sizes for pool in pools):
        split = f": {len(here)} in person and {len(online)} online" if here and online else ""
        raise TooFewPlayers(
            f"A table needs {season.fewest_players} players, and {count} have checked in{split}."
        )
    return [pool for pool in pools if pool.sizes]


def tables_from(
    round: Round, pools: list[Pool], chance: Random
) -> list[tuple[Group | None, list[int]]]:
    """Where each table plays, and who sits at it. It can take a second or two."""
    had_bye = byes_and_no_shows(round.season).filter(attendance=Attendance.BYE)
    byes, earlier = Counter(had_bye.values_list("player", flat=True)), earlier_tables(round)
    tables: list[tuple[Group | None, list[int]]] = []
    for pool in pools:
        homes = cycle(pool.homes)
        for seated in draw_tables(pool.players, pool.sizes, earlier, byes, chance):
            tables.append((next(homes, None), seated))
    return tables


def earlier_tables(round: Round) -> list[list[int]]:
    check_ins = CheckIn.objects.filter(
        ~Q(round=round),
        round__season=round.season_id,
        round__published_at__isnull=False,
        attendance__in=(Attendance.PLAYED, Attendance.EXPECTED),
    )
    tables = defaultdict(list)
    for table, player in check_ins.exclude(table=None).values_list("table", "player"):
        tables[table].append(player)
    return list(tables.values())


def require_playable(round: Round) -> None:
    season, groups = round.season, set(round.season.league.groups)
    tables = (
        round.tables.select_related("group").annotate(size=Count("check_ins")).order_by("number")
    )
    if not tables:
        raise Refused("The draw has no tables. Draw again.")
    for table in tables:
        if not season.fewest_players <= (size := table.size) <= season.most_players:
            raise Refused(
                f"Table {table.number} would have {size} players. "
                f"It needs {season.fewest_players} to {season.most_players}. "
                "Change who sits there, or draw again."
            )
        if not table.in_person and table.group not in groups:
            raise Refused(f"Table {table.number}’s group has left the league. Draw again.")


def _by_venue(round: Round) -> defaultdict[str, list[int]]:
    can_play = defaultdict(list)
    for player, said, telegram_id in round.check_ins.values_list(
        "player", "venue", "player__telegram_id"
    ):
        own = said if telegram_id else Venue.IN_PERSON
        can_play[own if round.venue == Venue.MIXED else round.venue].append(player)
    return can_play
