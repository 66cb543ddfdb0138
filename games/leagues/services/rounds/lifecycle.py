"""A round, from check-in to its close."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from itertools import cycle
from random import Random

from django.db import transaction
from django.db.models import Count, Max
from django.utils import timezone
from django.utils.translation import gettext as _

from games.jobs.long_writes import turn
from games.leagues.models import (
    Attendance,
    CheckIn,
    EntryState,
    News,
    NewsKind,
    Round,
    RoundState,
    RoundTable,
)
from games.leagues.scoring.draw import draw_tables, table_sizes
from games.leagues.services import limits
from games.leagues.services.locks import lock_open_season, lock_round
from games.leagues.services.people import entries
from games.leagues.services.standings import require_scored, standings_of
from games.leagues.services.tables import round_tables
from games.models import Group, Player
from games.refused import Refused

chance = Random()
_UNPUBLISHED = (RoundState.CHECK_IN, RoundState.DRAWN)
_PUBLISHED = "This round’s draw has been published."
_CHANGED = "The round was changed during the draw. Look at it before you draw again."
_NO_DRAFT = "There is no unpublished draw."


def open_round(round: Round) -> None:
    """Store a new round and call for check-ins. A final is drawn at once, from the standings."""
    # Before the lock, since large standings take a while to add up.
    _open(round, _the_best(round) if round.is_final else [])


@turn()
def _open(round: Round, finalists: list[Player]) -> None:
    season = round.season
    lock_open_season(season)
    if waiting := season.rounds.filter(state__in=_UNPUBLISHED).first():
        raise Refused(f"{waiting} has not been published. Publish or delete it first.")
    if season.rounds.filter(is_final=True).exists():
        raise Refused("This season already has its final.")
    if not round.is_final and season.rounds.count() >= limits.ROUNDS_A_SEASON:
        raise Refused(f"A season can have {limits.ROUNDS_A_SEASON} rounds at most, and a final.")
    if not season.fewest_players <= round.table_size <= season.most_players:
        raise Refused("A table of that size would not count in this season.")
    _require_future(round)
    round.number = (season.rounds.aggregate(last=Max("number"))["last"] or 0) + 1
    round.state = RoundState.CHECK_IN
    round.save()
    if round.is_final:
        _seat_the_best(round, finalists)
    else:
        News.objects.create(kind=NewsKind.CHECK_IN, season=season, round=round)


@transaction.atomic
def check_in(round: Round, player: Player, *, coming: bool) -> None:
    """A player's own word, given in one of the league's groups."""
    lock_round(round, RoundState.CHECK_IN, otherwise=_("Check-in for this round has closed."))
    if round.is_final:
        raise Refused(_("Check-in for this round has closed."))
    if not coming:
        round.check_ins.filter(player=player).delete()
    elif entries.enter(round.season, player) == EntryState.ENTERED:
        if round.check_ins.exclude(player=player).count() >= limits.PLAYERS_A_ROUND:
            raise Refused(_("This round is full."))
        CheckIn.objects.get_or_create(round=round, player=player)


@turn()
def set_players(round: Round, players: Collection[Player]) -> None:
    """An organiser's word on who plays. An unpublished draw is discarded."""
    _require_room(len(players))
    discard_draw(round)
    round.check_ins.exclude(player__in=players).delete()
    entries.decide_all(round.season, [each.pk for each in players], EntryState.ENTERED, tell=False)
    check_ins = (CheckIn(round=round, player=player) for player in players)
    CheckIn.objects.bulk_create(check_ins, ignore_conflicts=True)


@transaction.atomic
def discard_draw(round: Round) -> None:
    lock_round(round, *_UNPUBLISHED, otherwise=_PUBLISHED)
    round.tables.all().delete()
    _set_state(round, RoundState.CHECK_IN)


@transaction.atomic
def delete_round(round: Round) -> None:
    lock_round(round, *_UNPUBLISHED, otherwise=_PUBLISHED)
    round.delete()


def draw(round: Round) -> None:
    """Close check-in and draw the tables. Nobody is told yet."""
    players, sizes, groups = _close_check_in(round)
    # A forum has room for every table. Any other group plays one game at a time.
    homes = cycle([group for group in groups if group.is_forum][:1] or groups)
    had_bye = CheckIn.objects.filter(round__season=round.season, attendance=Attendance.BYE)
    byes = Counter(had_bye.values_list("player", flat=True))
    # The search takes seconds for a large round, so no lock is held.
    drawn = draw_tables(players, sizes, earlier_tables(round), byes, chance)
    with turn():
        lock_round(round, RoundState.DRAWN, otherwise=_CHANGED)
        if round.tables.exists() or _checked_in(round) != players:
            raise Refused(_CHANGED)
        for number, seated in enumerate(drawn, 1):
            table = RoundTable.objects.create(round=round, number=number, group=next(homes))
            round.check_ins.filter(player__in=seated).update(table=table)


def _checked_in(round: Round) -> list[int]:
    return list(round.check_ins.values_list("player", flat=True))


@turn()
def _close_check_in(round: Round) -> tuple[list[int], list[int], list[Group]]:
    """Who plays, the sizes of their tables, and where they can play."""
    discard_draw(round)
    season = round.season
    gone = season.entries.exclude(state=EntryState.ENTERED).values("player")
    round.check_ins.filter(player__in=gone).delete()
    players = _checked_in(round)
    _require_room(len(players))
    sizes = table_sizes(
        len(players),
        preferred=season.most_players if round.is_final else round.table_size,
        smallest=season.fewest_players,
        largest=season.most_players,
    )
    if not sizes:
        raise Refused(
            f"A table needs {season.fewest_players} players, and {len(players)} have checked in."
        )
    if round.is_final and len(players) > season.most_players:
        raise Refused(f"A final is one table, of {season.most_players} players at most.")
    groups = list(season.league.groups)
    if not groups:
        raise Refused("The league has no group to play in. Its settings say how to add one.")
    _set_state(round, RoundState.DRAWN)
    return players, sizes, groups


def earlier_tables(round: Round) -> list[list[int]]:
    check_ins = CheckIn.objects.filter(
        round__season=round.season_id,
        round__number__lt=round.number,
        attendance__in=(Attendance.PLAYED, Attendance.EXPECTED),
    )
    tables = defaultdict(list)
    for table, player in check_ins.exclude(table=None).values_list("table", "player"):
        tables[table].append(player)
    return list(tables.values())


@turn()
def change_draw(round: Round, seats: Mapping[int, int | None], homes: Mapping[int, Group]) -> None:
    """`seats` gives a table's number, or None for a bye, by player; `homes` a group by table."""
    lock_round(round, RoundState.DRAWN, otherwise=_NO_DRAFT)
    tables = {table.number: table for table in round.tables.all()}
    for number in set(seats.values()):
        seated = [player for player, theirs in seats.items() if theirs == number]
        round.check_ins.filter(player__in=seated).update(table=tables.get(number or 0))
    for number, group in homes.items():
        if number in tables and tables[number].group_id != group.pk:
            round.tables.filter(number=number).update(group=group)
    _require_playable(round)


@turn()
def publish(round: Round) -> None:
    lock_round(round, RoundState.DRAWN, otherwise=_NO_DRAFT)
    _require_future(round)
    _require_playable(round)
    round.check_ins.filter(table=None).update(attendance=Attendance.BYE)
    round.tables.filter(group__is_forum=False).update(topic=0)
    round.state, round.published_at = RoundState.PLAYING, timezone.now()
    round.save()
    News.objects.create(kind=NewsKind.DRAW, season=round.season, round=round)


@transaction.atomic
def close_round(round: Round) -> None:
    """Call off the tables that have not started. Games under way play on, and count."""
    lock_round(round, RoundState.PLAYING, otherwise="This round is not being played.")
    _set_state(round, RoundState.CLOSED)
    for table in round.tables.filter(settled=False):
        round_tables.settle(table)


@transaction.atomic
def change_round(round: Round, **settings: object) -> None:
    """Tables that are already open keep their pace. A later closing date reopens the round."""
    lock_round(round, *RoundState, otherwise="")
    Round.objects.filter(pk=round.pk).update(**settings)
    round.refresh_from_db()
    _require_future(round)
    if round.state == RoundState.CLOSED:
        _set_state(round, RoundState.PLAYING)


def _the_best(round: Round) -> list[Player]:
    require_scored(round.season)
    ranked = [standing.player for standing in standings_of(round.season) if standing.rank]
    here = Player.objects.exclude(telegram_id=None).in_bulk(ranked)
    return [here[player] for player in ranked if player in here][: round.table_size]


def _seat_the_best(round: Round, best: list[Player]) -> None:
    require_scored(round.season)
    if len(best) < round.table_size:
        raise Refused(f"Only {len(best)} ranked players can be seated, so the final is too large.")
    set_players(round, best)
    draw(round)


def _require_room(players: int) -> None:
    if players > limits.PLAYERS_A_ROUND:
        raise Refused(f"A round can have {limits.PLAYERS_A_ROUND} players at most, not {players}.")


def _require_future(round: Round) -> None:
    if round.closes_at <= timezone.now():
        raise Refused("The round’s closing date has passed. Give it a later one.")


def _require_playable(round: Round) -> None:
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
                f"It needs {season.fewest_players} to {season.most_players}."
            )
        if table.group not in groups:
            raise Refused(f"Table {table.number}’s group has left the league. Draw again.")


def _set_state(round: Round, state: RoundState) -> None:
    round.state = state
    round.save(update_fields=["state"])
