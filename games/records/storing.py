"""Turning played records into rows, in bulk."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from functools import lru_cache
from typing import TypeVar

import msgspec
from django.db import transaction

from games.inference.level import Level
from games.models import Game, Group, MoveEntry, Notice, Player, Seat, Status
from games.models.loaded_game import LoadedGame, encode_state, save_games
from games.models.setup import Setup
from games.records.format import Holder, Person, Played, Record, ResultRecord, Scored
from games.rules.deal import Options
from games.rules.roles import SPECIAL_ROLES
from games.stats.aftermath import write_aftermath
from games.wording.names import readable, seat_name

# Few enough that a press never waits long for SQLite's one writer.
BATCH, BATCH_ROWS = 100, 1_500
_COMPUTER_KEY = "computer-"

_Item = TypeVar("_Item")
_AnyRecord = Record | ResultRecord
_Players = dict[tuple[str, str], Player]
_readable = lru_cache(maxsize=4096)(readable)


def in_batches(items: Iterable[_Item], rows_of: Callable[[_Item], int]) -> Iterator[list[_Item]]:
    """As many games as one transaction may write. One with more rows than that goes alone."""
    batch, rows = list[_Item](), 0
    for item in items:
        size = rows_of(item)
        if batch and (len(batch) == BATCH or rows + size > BATCH_ROWS):
            yield batch
            batch, rows = [], 0
        batch.append(item)
        rows += size
    if batch:
        yield batch


@transaction.atomic
def store_games(batch: Sequence[Played | Scored]) -> list[LoadedGame]:
    """Store games that the site does not have yet, with their players, groups and history."""
    records = [played.record for played in batch]
    players, groups = _players(records), _groups(records)
    loaded_games = LoadedGame.create_all(_game(played, players, groups) for played in batch)
    notices = list[Notice]()
    for loaded, played in zip(loaded_games, batch, strict=True):
        loaded.stints = _stints(loaded.game, played.record, players)
        if isinstance(played, Played):
            loaded.state = played.state
            loaded.unsaved_moves += _moves(loaded.game, played.record)
            notices += _notices(loaded.game, played.record, players)
    Seat.objects.bulk_create(stint for loaded in loaded_games for stint in loaded.stints)
    Notice.objects.bulk_create(notices)
    save_games(loaded_games)
    write_aftermath(loaded_games)
    return loaded_games


def _people(record: _AnyRecord) -> Iterator[Person]:
    if isinstance(record, ResultRecord):
        yield from filter(None, (*record.seats, record.host))
        return
    for seat in record.seats:
        yield from seat.holders
    yield from filter(None, [record.host, *(notice.by for notice in record.notices)])


def _players(records: Sequence[_AnyRecord]) -> _Players:
    wanted = {(each.source, person.player): person for each in records for person in _people(each)}
    known = Player.objects.filter(
        source__in={source for source, _key in wanted},
        record_key__in={key for _source, key in wanted},
    )
    players = {(player.source, player.record_key): player for player in known}
    new = {key: _new_player(key[0], person) for key, person in wanted.items() if key not in players}
    Player.objects.bulk_create(new.values())
    return players | new


def _new_player(source: str, person: Person) -> Player:
    name, is_computer = readable(person.name) or readable(person.player), person.computer
    # Live games seat this site's own computers by these keys.
    if not source and person.player.startswith(_COMPUTER_KEY):
        name, is_computer = person.player.removeprefix(_COMPUTER_KEY).title(), True
    return Player(
        source=source,
        record_key=person.player,
        name=name[:200] or "Player",
        is_computer=is_computer,
    )


def _groups(records: Sequence[_AnyRecord]) -> dict[tuple[str, str], Group]:
    keys = {
        (source, title): hashlib.sha256(f"{source}\n{title}".encode()).hexdigest()[:14]
        for source, title in dict.fromkeys((each.source, each.group) for each in records)
        if readable(title)
    }
    found = Group.objects.exclude(record_key="").filter(record_key__in=keys.values())
    known = {group.record_key: group for group in found}
    return {
        (source, title): known.get(key)
        or Group.objects.create(record_key=key, title=readable(title)[:255])
        for (source, title), key in keys.items()
    }


def _game(played: Played | Scored, players: _Players, groups: dict[tuple[str, str], Group]) -> Game:
    record = played.record
    game = Game(
        source=record.source,
        record_id=record.id,
        group=groups.get((record.source, record.group)),
        host=players[record.source, record.host.player] if record.host else None,
        status=Status.FINISHED,
        created_at=datetime.fromisoformat(record.opened or record.started),
        started_at=record.started_at,
        finished_at=record.finished_at,
    )
    if isinstance(played, Scored):
        game.scorecard = played.card.to_stored()
        game.setup = Setup(None, record.options or Options(), record.turn_seconds).to_stored()
    else:
        board = played.state.board
        special = tuple(key for key in board.deck if key in SPECIAL_ROLES)
        game.status, game.state = (
            played.record.called_off or game.status,
            encode_state(played.state),
        )
        level = Level(played.record.computer_level)
        game.setup = Setup(special, board.options, record.turn_seconds, level=level).to_stored()
    return game


def _in_order_seated(record: _AnyRecord) -> list[tuple[int, int, int | None, Holder]]:
    """Each stint's first step, position, last step and holder."""
    if isinstance(record, ResultRecord):
        return [(0, position, None, seat) for position, seat in enumerate(record.seats)]
    stints = []
    for position, seat in enumerate(record.seats):
        changes = [former.until_step for former in seat.replaced]
        spans = zip([0, *changes], [*changes, None], seat.holders, strict=True)
        stints += [(first, position, last, holder) for first, last, holder in spans]
    return sorted(stints, key=lambda stint: stint[0])


def _stints(game: Game, record: _AnyRecord, players: _Players) -> list[Seat]:
    seats: list[Seat] = []
    for first, position, last, holder in _in_order_seated(record):
        player = players[record.source, holder.player]
        # An old file must not bring back the name of someone who asked to be forgotten.
        name = player.name if player.is_forgotten else _readable(holder.called)[:200]
        seats.append(
            Seat(
                game=game,
                player=player,
                position=position,
                name=name or seat_name(player, [seat.name for seat in seats]),
                from_step=first,
                until_step=last,
                vacancy=holder.vacancy or "",
                misses=holder.misses,
            )
        )
    return seats


def _moves(game: Game, record: Record) -> Iterator[MoveEntry]:
    for entry in record.moves:
        at, move = datetime.fromisoformat(entry.at), msgspec.to_builtins(entry.move)
        yield MoveEntry(game=game, step=entry.step, move=move, at=at)


def _notices(game: Game, record: Record, players: _Players) -> Iterator[Notice]:
    for notice in record.notices:
        yield Notice(
            game=game,
            kind=notice.kind,
            step=notice.step,
            position=notice.seat,
            player=players[record.source, notice.by.player] if notice.by else None,
            staff=notice.staff,
            vacancy=notice.vacancy or "",
            at=datetime.fromisoformat(notice.at),
        )
