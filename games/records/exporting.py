"""Stored games as records. A live game is never among them, nor is any Telegram id."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import msgspec
from django.db.models import Q, QuerySet

from games.in_person.scorecard import Scorecard, scorecard_of
from games.models import Game, MoveEntry, Notice, NoticeKind, Player, Seat, Status, Vacancy
from games.models.loaded_game import LoadedGame
from games.records.describing import describe
from games.records.format import (
    FormerHolder,
    MoveRecord,
    NoticeRecord,
    Person,
    Played,
    Record,
    ResultRecord,
    ResultSeat,
    Scored,
    SeatRecord,
)
from games.records.format.course import HouseRules
from games.records.format.values import moment_text
from games.records.sizes import MOST_REPLACED, stored_rows
from games.records.storing import BATCH, in_batches
from games.rules.deal import MAX_PLAYERS, Options
from games.rules.moves import Move
from games.wording.names import seat_name

_OVER = (Status.FINISHED, Status.CANCELLED, Status.ABANDONED)


def exportable(games: QuerySet[Game]) -> QuerySet[Game]:
    # Of the rest, one that is finished has a scorecard.
    return games.filter(~Q(state="") | Q(status=Status.FINISHED), status__in=_OVER)


def export_games(games: QuerySet[Game]) -> Iterator[list[bytes]]:
    """The lines of a records file, a batch at a time, for those of `games` that are over."""
    for batch in lines_by_game(exportable_ids(games)):
        yield list(filter(None, batch.values()))


def exportable_ids(games: QuerySet[Game]) -> list[int]:
    return list(exportable(games).order_by("pk").values_list("pk", flat=True).distinct())


def lines_by_game(ids: list[int]) -> Iterator[dict[int, bytes]]:
    """A batch at a time, in order. A game that has been deleted has an empty line."""
    for first in range(0, len(ids), BATCH):
        rows = stored_rows(ids[first : first + BATCH])
        for batch in in_batches(rows.items(), lambda game: sum(game[1])):
            found = stored_games(Game.objects.filter(pk__in=dict(batch)))
            lines = {pk: msgspec.json.encode(each.record) + b"\n" for pk, each in found.items()}
            yield {pk: lines.get(pk, b"") for pk, _rows in batch}


def stored_games(games: QuerySet[Game]) -> dict[int, Played | Scored]:
    loaded_games = LoadedGame.read_all(exportable(games).select_related("host").order_by("pk"))
    rows = stored_rows([loaded.game.pk for loaded in loaded_games])
    moves, notices = defaultdict(list), defaultdict[int, list[NoticeRecord]](list)
    with_moves = [game for game in rows if rows[game].moves]
    entries = MoveEntry.objects.filter(game__in=with_moves).order_by("pk")
    for game_id, at, step, move in entries.values_list("game", "at", "step", "move"):
        moves[game_id].append(MoveRecord(moment_text(at), step, msgspec.convert(move, Move)))
    noted = Notice.objects.filter(game__in=rows).select_related("player").order_by("pk")
    for notice in noted.iterator():
        if len(notices[notice.game_id]) < rows[notice.game_id].notices:
            notices[notice.game_id].append(_notice(notice))
    by_id = {loaded.game.pk: loaded for loaded in loaded_games}
    return {
        pk: _scored(loaded, card)
        if (card := scorecard_of(loaded.game))
        else _played(loaded, moves[pk], notices[pk])
        for pk, loaded in by_id.items()
    }


def _scored(loaded: LoadedGame, card: Scorecard) -> Scored:
    game, options = loaded.game, loaded.setup.options
    assert game.started_at is not None
    assert game.finished_at is not None
    names = [seat.name for seat in loaded.seats]
    record = ResultRecord(
        format=1,
        id=game.record_id,
        started=moment_text(game.started_at),
        finished=moment_text(game.finished_at),
        seats=tuple(
            ResultSeat(**_holder(seat, names[:at]), role=card.roles[at], side=card.sides[at])
            for at, seat in enumerate(loaded.seats)
        ),
        assassin=card.assassin,
        named=card.named,
        winner=card.winner,
        ending=card.ending,
        options=None if options == Options() else HouseRules(**msgspec.structs.asdict(options)),
    )
    _add_occasion(record, loaded)
    return Scored(record, card)


def _played(loaded: LoadedGame, moves: list[MoveRecord], notices: list[NoticeRecord]) -> Played:
    game = loaded.game
    assert game.started_at is not None
    assert game.finished_at is not None
    record = describe(
        loaded.state,
        id=game.record_id,
        started=game.started_at,
        finished=game.finished_at,
        seats=_seats(loaded),
    )
    if game.status != Status.FINISHED:
        record.called_off = "cancelled" if game.status == Status.CANCELLED else "abandoned"
    record.moves, record.notices = tuple(moves), tuple(notices)
    record.computer_level = loaded.setup.level
    _add_occasion(record, loaded)
    return Played(record, loaded.state)


def _add_occasion(record: Record | ResultRecord, loaded: LoadedGame) -> None:
    game = loaded.game
    # A private chat's title is only its player's name.
    if game.group and not game.group.is_private:
        record.group = game.group.title
    if game.created_at != game.started_at:
        record.opened = moment_text(game.created_at)
    record.source, record.host = game.source, _person(game.host)
    record.turn_seconds = loaded.setup.turn_seconds


def _person(player: Player | None) -> Person | None:
    if player is None:
        return None
    name = "" if player.name == player.record_key else player.name
    return Person(player.record_key, name, player.is_computer)


def _seats(loaded: LoadedGame) -> tuple[SeatRecord, ...]:
    taken: list[str] = []
    seats, replaced = {}, defaultdict[int, list[FormerHolder]](list)
    # In the order in which an import names them.
    for stint in sorted(loaded.stints, key=lambda stint: (stint.from_step, stint.position)):
        assert stint.position is not None
        holder, former = _holder(stint, taken), replaced[stint.position]
        taken.append(stint.name)
        if stint.until_step is None:
            role = loaded.state.deal.roles[stint.position]
            seats[stint.position] = SeatRecord(**holder, role=role, replaced=tuple(former))
        else:
            former.append(FormerHolder(**holder, until_step=stint.until_step))
    return tuple(seats[position] for position in sorted(seats))


def _holder(stint: Seat, taken: list[str]) -> dict[str, Any]:
    person = _person(stint.player)
    assert person is not None
    # Each name is compared with all before it, which is too slow for holders without end.
    follows = len(taken) < MAX_PLAYERS + MOST_REPLACED and stint.name == seat_name(
        stint.player, taken
    )
    return {
        **msgspec.structs.asdict(person),
        "called": "" if follows else stint.name,
        "misses": stint.misses,
        "vacancy": Vacancy(stint.vacancy) if stint.vacancy else None,
    }


def _notice(notice: Notice) -> NoticeRecord:
    return NoticeRecord(
        at=moment_text(notice.at),
        step=notice.step,
        kind=NoticeKind(notice.kind),
        seat=notice.position,
        by=_person(notice.player),
        staff=notice.staff,
        vacancy=Vacancy(notice.vacancy) if notice.vacancy else None,
    )
