"""Rows whose names say that they may be one person. Only an organiser decides that they are."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from django.db.models import QuerySet

from games.access.id_in import IdIn
from games.jobs.long_writes import turn
from games.leagues.models import League, PossibleDouble, Result
from games.leagues.services.locks import lock_league
from games.leagues.services.people.directory import league_people
from games.leagues.services.people.identity import Identities
from games.leagues.services.people.merging.merges import seats_in
from games.leagues.services.people.spelling import NameIndex

MOST_WAITING = 2_000
# The row that would be merged away, and the one that would be kept.
Pair = tuple[int, int]


def waiting_doubles(league: League) -> QuerySet[PossibleDouble]:
    return league.possible_doubles.filter(rejected=False).order_by("pk")


def reject(asked: QuerySet[PossibleDouble]) -> None:
    asked.update(rejected=True)


def look_for_doubles(league: League) -> None:
    imported = Result.objects.filter(season__league=league, started_at=None)
    if league.guests.exists() or imported.exists():
        ask_about(league, list(_alike(league)))


def ask_about(league: League, pairs: Collection[Pair]) -> bool:
    """Returns whether the organiser has a new question."""
    if not (pairs := _undecided(league, pairs)):
        return False
    with turn():
        lock_league(league.pk)
        room = MOST_WAITING - waiting_doubles(league).count()
        new = _undecided(league, pairs)[: max(room, 0)]
        PossibleDouble.objects.bulk_create(
            PossibleDouble(league=league, player_id=row, into_id=into) for row, into in new
        )
    return bool(new)


def _alike(league: League) -> Iterator[Pair]:
    """A guest may be someone on Telegram. An imported player may be either, or in another file."""
    guests = league.guests.in_bulk()
    on_telegram, playing, imported = NameIndex(), NameIndex(), NameIndex()
    others = []
    for pk, name, telegram_id, source in league_people(league).values_list(
        "pk", "name", "telegram_id", "source"
    ):
        if telegram_id:
            on_telegram.add(name, pk)
        if telegram_id or (pk in guests and guests[pk].first_name):
            playing.add(name, pk)
        if not telegram_id:
            others.append((pk, name, source))
    is_from_one_file = len({source for pk, _name, source in others if pk not in guests}) < 2
    for pk, name, _source in others:
        if pk not in guests:
            yield from ((pk, other) for other in playing.likeliest(name))
            if not is_from_one_file:
                yield from ((pk, other) for other in imported.same(name))
                imported.add(name, pk)
        elif guests[pk].first_name:
            yield from ((pk, other) for other in on_telegram.likeliest(name))


def _undecided(league: League, pairs: Collection[Pair]) -> list[Pair]:
    """Not merged, not asked about, and never in the same game."""
    if not pairs:
        return []
    identities = Identities.of(league.pk)
    head = identities.head
    asked = {
        frozenset(map(head, two)) for two in league.possible_doubles.values_list("player", "into")
    }
    of_heads = dict.fromkeys((head(row), head(into)) for row, into in pairs)
    new = [pair for pair in of_heads if pair[0] != pair[1] and frozenset(pair) not in asked]
    rows = {row for pair in new for each in pair for row in identities.rows(each)}
    games = defaultdict(set)
    for row, game in seats_in(league.pk).filter(IdIn("player", rows)).values_list("player", "game"):
        games[head(row)].add(game)
    return [(row, into) for row, into in new if games[row].isdisjoint(games[into])]
