"""Taking a merged row's entry, check-ins and adjustments to its head, and giving them back.

So nothing that reads those need know of merges. Games are not touched: see `outcomes`.
"""

from typing import Any

import msgspec
from django.db.models import Q, QuerySet

from games.leagues.models import Attendance, CheckIn, Entry, EntryState, Round, Season, Transfer
from games.leagues.services.people.identity import Identities
from games.models import Game, Player, Status
from games.models.loaded_game import LoadedGame


class StoredEntry(msgspec.Struct):
    state: str
    changes: list[Any]


class StoredCheckIn(msgspec.Struct):
    columns: dict[str, Any]
    was_published: bool


class Moved(msgspec.Struct, omit_defaults=True):
    # The two entries as they were, and how many changes the one made of them began with.
    entry: StoredEntry | None = None
    heads_entry: StoredEntry | None = None
    changes_made: int = 0
    check_ins: list[int] = []
    # Where both were in a round, the check-in that gave way.
    set_aside: list[StoredCheckIn] = []
    corrections: list[int] = []


def follow_merges(season: Season) -> bool:
    """Bring an open season into line with its league's merges. Returns whether anything moved.

    The caller holds the lock.
    """
    identities = Identities.of(season.league_id)
    undone = _outdated(season, identities)
    for transfer in reversed(undone):
        _give_back(season, transfer)
    merged = season.league.merges.values("player")
    left_behind = {
        player
        for rows in (season.entries.all(), _check_ins(season), _with_points(season))
        for player in rows.filter(player__in=merged).values_list("player", flat=True)
    }
    for row in sorted(left_behind):
        _carry(season, row, identities.head(row))
    return bool(undone or left_behind)


def note_who_checked_in(round: Round, account: Player, head: Player) -> None:
    """So that a check-in from someone's second account goes with it if the two are parted."""
    theirs = _check_ins(round.season).filter(player=head)
    if account == head or (check_in := theirs.filter(round=round).first()) is None:
        return
    pair = {"season": round.season, "player": account, "into": head}
    transfer = Transfer.objects.filter(**pair).order_by("pk").last() or Transfer(**pair, moved={})
    moved = msgspec.convert(transfer.moved, Moved)
    moved.check_ins = _ids(theirs.filter(pk__in=[*moved.check_ins, check_in.pk]))
    transfer.moved = msgspec.to_builtins(moved)
    transfer.save()


def _outdated(season: Season, identities: Identities) -> list[Transfer]:
    """Those between rows that have been parted, and later ones that were made on top of them."""
    outdated, touched = [], set[int]()
    for transfer in season.transfers.order_by("pk"):
        pair = {transfer.player_id, transfer.into_id}
        if pair & touched or len(set(map(identities.head, pair))) > 1:
            outdated.append(transfer)
            touched |= pair
    return outdated


def _carry(season: Season, row: int, head: int) -> None:
    moved = Moved(corrections=_ids(_with_points(season).filter(player=row)))
    season.corrections.filter(pk__in=moved.corrections).update(player=head)
    _carry_entry(season, row, head, moved)
    _carry_check_ins(season, row, head, moved)
    season.transfers.create(player_id=row, into_id=head, moved=msgspec.to_builtins(moved))


def _give_back(season: Season, transfer: Transfer) -> None:
    moved, row, head = msgspec.convert(transfer.moved, Moved), transfer.player_id, transfer.into_id
    season.corrections.filter(pk__in=moved.corrections).update(player=row)
    _give_back_entry(season, row, head, moved)
    _give_back_check_ins(season, row, head, moved)
    transfer.delete()


def _carry_entry(season: Season, row: int, head: int, moved: Moved) -> None:
    if (entry := season.entries.filter(player=row).first()) is None:
        return
    own = season.entries.filter(player=head).first()
    moved.entry = StoredEntry(entry.state, entry.changes)
    moved.heads_entry = StoredEntry(own.state, own.changes) if own else None
    entry.delete()
    is_in = entry.state == EntryState.ENTERED
    if own is None and not is_in and season.credits.filter(player=head).exists():
        # With open entry they are in, and their spare row was only taken out to tidy the table.
        return
    if own is None or (own.state == EntryState.PENDING and is_in):
        one = moved.entry
    else:
        # A person's own word stands, so a roster brings back nobody who withdrew.
        earlier = [change for change in entry.changes if change < min(own.changes, default=[])]
        one = StoredEntry(own.state, earlier + own.changes)
    moved.changes_made = len(one.changes)
    _restore_entry(season, head, one)


def _give_back_entry(season: Season, row: int, head: int, moved: Moved) -> None:
    if moved.entry is None:
        return
    _restore_entry(season, row, moved.entry)
    before, now = moved.heads_entry, season.entries.filter(player=head).first()
    if now and (since := now.changes[moved.changes_made :]):
        before = StoredEntry(now.state, (before.changes if before else []) + since)
    _restore_entry(season, head, before)


def _restore_entry(season: Season, player: int, stored: StoredEntry | None) -> None:
    if stored is None:
        season.entries.filter(player=player).delete()
    else:
        columns = msgspec.structs.asdict(stored)
        Entry.objects.update_or_create(season=season, player_id=player, defaults=columns)


def _carry_check_ins(season: Season, row: int, head: int, moved: Moved) -> None:
    heads = {each.round_id: each for each in _check_ins(season).filter(player=head)}
    for check_in in _check_ins(season).filter(player=row):
        if own := heads.get(check_in.round_id):
            lesser = min(check_in, own, key=_weight)
            columns = CheckIn.objects.values().get(pk=lesser.pk)
            moved.set_aside.append(StoredCheckIn(dict(columns), lesser.round.is_published))
            lesser.delete()
        if check_in.pk:
            moved.check_ins.append(check_in.pk)
    CheckIn.objects.filter(pk__in=moved.check_ins).update(player=head)


def _weight(check_in: CheckIn) -> tuple[bool, ...]:
    """Whoever played in a round has no bye in it, and whoever had a bye was no no-show."""
    is_seated = check_in.attendance == Attendance.EXPECTED and check_in.table_id is not None
    return (
        check_in.attendance == Attendance.PLAYED,
        is_seated,
        check_in.attendance == Attendance.BYE,
        check_in.attendance != Attendance.NO_SHOW,
    )


def _give_back_check_ins(season: Season, row: int, head: int, moved: Moved) -> None:
    """A check-in stays with, or goes to, the one who sat at its table."""
    theirs = Q(pk__in=moved.check_ins) | Q(pk__in=_at_tables_of(season, row))
    going = _check_ins(season).filter(theirs, player=head)
    going = going.exclude(pk__in=_at_tables_of(season, head))
    lobbies = Game.objects.filter(round_table__in=going.values("table"), status=Status.LOBBY)
    for loaded in LoadedGame.lock_all(lobbies):
        hand_over_seat(loaded, head, row)
        loaded.save()
    CheckIn.objects.filter(pk__in=_ids(going)).update(player=row)
    for stored in moved.set_aside:
        _restore_check_in(season, stored)


def _restore_check_in(season: Season, stored: StoredCheckIn) -> None:
    check_in = CheckIn(**stored.columns)
    round = season.rounds.filter(pk=check_in.round_id).first()
    if round is None or round.is_published != stored.was_published:
        return
    check_in.table = round.tables.filter(pk=check_in.table_id or 0).first()
    CheckIn.objects.bulk_create([check_in], ignore_conflicts=True)


def hand_over_seat(loaded: LoadedGame, kept_for: int, to: int) -> None:
    reserved = loaded.game.reserved_for
    loaded.game.reserved_for = [to if player == kept_for else player for player in reserved]
    loaded.touch()


def _at_tables_of(season: Season, player: int) -> list[int]:
    sat = Q(table__game__seats__player=player) | Q(table__results__game__seats__player=player)
    return _ids(_check_ins(season).filter(sat).distinct())


def _check_ins(season: Season) -> QuerySet[CheckIn]:
    return CheckIn.objects.filter(round__season=season)


def _with_points(season: Season) -> QuerySet[Any]:
    return season.corrections.exclude(points=None)


def _ids(rows: QuerySet[Any]) -> list[int]:
    return list(rows.values_list("pk", flat=True))
