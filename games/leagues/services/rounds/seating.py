"""Who plays at which table, and where."""

from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from django.db.models import Count, Q

from games.conduct.services.bans import banned_among
from games.leagues.models import Attendance, CheckIn, Round, Venue
from games.leagues.scoring.draw import draw_tables, how_many_in_person, table_sizes
from games.leagues.services.ledger import byes_and_no_shows
from games.leagues.services.tables.kept_out import banned_in_all
from games.models import Group, Player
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
    pools = [Pool(here, sizes(len(here)), []), Pool(online, sizes(len(online)), _homes(round))]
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
        homes, players = deque(pool.homes), _players(round)
        banned = {home: banned_among(home, players) for home in homes}
        for seated in draw_tables(pool.players, pool.sizes, earlier, byes, chance):
            # Groups take turns, but one that has banned any of them is passed over.
            home = min(homes, key=lambda each: len(banned[each] & set(seated)), default=None)
            if home:
                homes.remove(home)
                homes.append(home)
            tables.append((home, seated))
    return tables


def cannot_play(round: Round, check_ins: Sequence[CheckIn]) -> list[CheckIn]:
    """They can play only online, and are banned wherever that could be.

    A finalist keeps their place, since the ban may be another finalist's.
    """
    online = [each for each in check_ins if _venue(round, each.venue) == Venue.ONLINE]
    if round.is_final or not online:
        return []
    banned = banned_in_all(_homes(round), [each.player for each in online])
    return [each for each in online if each.player_id in banned]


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


def _homes(round: Round) -> list[Group]:
    """A forum has room for every table. Any other group plays one game at a time."""
    groups = list(round.season.league.groups)
    return [group for group in groups if group.is_forum][:1] or groups


def _players(round: Round) -> list[Player]:
    return list(Player.objects.filter(check_ins__round=round))


def _venue(round: Round, own: str) -> str:
    return own if round.venue == Venue.MIXED else round.venue


def _by_venue(round: Round) -> defaultdict[str, list[int]]:
    can_play, banned = defaultdict(list), banned_in_all(_homes(round), _players(round))
    for player, said, telegram_id in round.check_ins.values_list(
        "player", "venue", "player__telegram_id"
    ):
        own = said if telegram_id and player not in banned else Venue.IN_PERSON
        can_play[_venue(round, own)].append(player)
    return can_play
