"""A game with its seats and its state, as services change it."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any, overload

import msgspec
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet
from django.utils import timezone

from games.models import Game, MoveEntry, Notice, NoticeKind, Player, Seat, Status
from games.models.prepared.rows import RowReader
from games.models.setup import Setup
from games.rules.ahead.deciding import AheadEdit, decide
from games.rules.ahead.taking_effect import take_effect
from games.rules.board import Board, Claim
from games.rules.claims import with_claim
from games.rules.deal import Deal, Options
from games.rules.engine import drafts, flow
from games.rules.engine.play import apply_ruling, close, enter, settle
from games.rules.moves import DraftEdit, Move, Ruling, SeatMove, WithdrawCard
from games.rules.state import State
from games.rules.view import PlayerView, SpectatorView, View, view

ABANDON_AFTER = timedelta(days=14)
TIME_TO_CHANGE = timedelta(seconds=5)

_decode_state = msgspec.json.Decoder(State).decode
_COLUMNS = {field.attname: field for field in Game._meta.concrete_fields}
_GAMES, _SEATS = RowReader(Game, "id", "group"), RowReader(Seat, "game", "player")


def encode_state(state: State) -> str:
    return msgspec.json.encode(state).decode()


class LoadedGame:
    """To change one, lock it inside a transaction, call services on it, and save it."""

    def __init__(self, game: Game, stints: list[Seat]) -> None:
        self.game = game
        # Every seat row, those of replaced players too, oldest first.
        self.stints = stints
        self.unsaved_moves: list[MoveEntry] = []
        self._stored, self._is_touched = self._columns(), False

    @classmethod
    def create_all(cls, games: Iterable[Game]) -> list["LoadedGame"]:
        """Store new games, which have no seats yet."""
        return [cls(game, []) for game in Game.objects.bulk_create(games)]

    @classmethod
    def read_all(cls, games: QuerySet[Game]) -> list["LoadedGame"]:
        return cls._with_seats(list(games.select_related("group")))

    @classmethod
    def _with_seats(cls, games: list[Game]) -> list["LoadedGame"]:
        stints = defaultdict(list)
        for seat in _SEATS.all(game.pk for game in games):
            stints[seat.game_id].append(seat)
        return [cls(game, stints[game.pk]) for game in games]

    @classmethod
    def lock_all(cls, games: QuerySet[Game], *, skip_locked: bool = False) -> list["LoadedGame"]:
        return cls.read_all(
            games.select_for_update(of=["self"], no_key=True, skip_locked=skip_locked)
        )

    @classmethod
    def create(cls, game: Game) -> "LoadedGame":
        return cls.create_all([game])[0]

    @classmethod
    def read(cls, game_id: int) -> "LoadedGame | None":
        return next(iter(cls._with_seats(_GAMES.all([game_id]))), None)

    @classmethod
    def lock(cls, game_id: int) -> "LoadedGame | None":
        return next(iter(cls.lock_all(Game.objects.filter(pk=game_id))), None)

    def save(self) -> None:
        save_games([self])

    @cached_property
    def state(self) -> State:
        """SECRET while the game is live: whatever is shown must come from view()."""
        return _decode_state(self.game.state)

    def set_state(self, state: State) -> None:
        game = self.game
        if state.is_complete and not self.is_unhurried:
            state = settle(state)
        self.state, game.state = state, encode_state(state)
        if not state.is_complete:
            game.closes_at = None
        elif game.closes_at is None:
            game.closes_at = timezone.now() + TIME_TO_CHANGE

    def begin(self, deal: Deal, options: Options) -> None:
        self.set_state(flow.begin(deal, options))

    def rule(self, ruling: Ruling) -> None:
        self.set_state(apply_ruling(self.state, ruling))

    def edit_draft(self, position: int, change: DraftEdit) -> None:
        self.set_state(drafts.edit(self.state, position, change))

    def decide_ahead(self, position: int, edit: AheadEdit) -> None:
        self.set_state(decide(self.state, position, edit))

    def take_moves_ahead(self) -> list[SeatMove]:
        """Those that the new step has made due. The caller must make them."""
        state, moves = take_effect(self.state)
        if state is not self.state:
            self.set_state(state)
        return moves

    def void_moves_ahead(self, position: int) -> None:
        self.set_state(self.state.without_moves_ahead(position))
        if self.board.is_before_quest:
            self.record(WithdrawCard(position))

    def add_claim(self, claim: Claim) -> None:
        self.set_state(self.state.with_board(claims=with_claim(self.board, claim)))

    def record(self, move: Move) -> bool:
        """Apply a move and add it to the history, unless it changes nothing."""
        state = enter(self.state, move)
        if state == self.state:
            return False
        stored = msgspec.to_builtins(move)
        entry = MoveEntry(game_id=self.game.pk, step=self.step, move=stored, at=timezone.now())
        self.unsaved_moves.append(entry)
        self.set_state(state)
        return True

    def close_step(self) -> None:
        self.game.closes_at = None
        self.set_state(close(self.state))

    @overload
    def view(self) -> SpectatorView: ...
    @overload
    def view(self, seat: Seat) -> PlayerView: ...
    def view(self, seat: Seat | None = None) -> View:
        if seat is None:
            return view(self.state)
        assert seat.position is not None
        return view(self.state, seat.position)

    def view_after(self, move: SeatMove) -> PlayerView:
        """What its maker would know if this move were made. Nothing is changed."""
        return view(enter(self.state, move), move.seat)

    @property
    def board(self) -> Board:
        return self.state.board

    @property
    def setup(self) -> Setup:
        return Setup.from_stored(self.game.setup)

    @property
    def is_dealt(self) -> bool:
        return bool(self.game.state)

    @property
    def is_playing(self) -> bool:
        return self.game.status == Status.PLAYING

    @property
    def is_solo(self) -> bool:
        """One person plays computers in their private chat."""
        return self.game.group is not None and self.game.group.is_private

    @property
    def group_language(self) -> str:
        """Empty where there is no group to share one."""
        return self.game.group.shared_language if self.game.group else ""

    @property
    def is_unhurried(self) -> bool:
        """A slow game in a group. Alone against computers, nobody is kept waiting."""
        return self.setup.is_slow and not self.is_solo

    @property
    def is_closing(self) -> bool:
        """Its vote or quest is complete, but can still be changed. Nothing is shown meanwhile."""
        return self.game.closes_at is not None

    @property
    def is_paused(self) -> bool:
        return self.is_playing and (self.game.paused or self.board.deserted)

    @property
    def step(self) -> int:
        return self.board.step if self.is_dealt else 0

    @property
    def seats(self) -> list[Seat]:
        """The present holders, by position; in the lobby, in the order that they joined."""
        held = (seat for seat in self.stints if seat.until_step is None)
        return sorted(held, key=lambda seat: seat.position or 0)

    def seats_at(self, step: int) -> list[Seat]:
        """Who held each position when that step ended."""
        held = {stint.position: stint for stint in self.stints if stint.from_step <= step}
        return [held[position] for position in range(len(held))]

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if not seat.player.is_computer]

    @property
    def has_computers(self) -> bool:
        return any(seat.is_computer for seat in self.seats)

    def seat_of(self, player: Player | None) -> Seat | None:
        return next((seat for seat in self.seats if seat.player == player), None)

    def seat_of_user(self, telegram_id: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.player.telegram_id == telegram_id), None)

    def is_host(self, player: Player | None) -> bool:
        return player is not None and player.pk == self.game.host_id

    def has_sat(self, player: Player | None) -> bool:
        return any(seat.player == player for seat in self.stints)

    def touch(self) -> None:
        """Something has changed that the bot should look at."""
        self.game.changed_at = self.game.changed_at or timezone.now()
        self._is_touched = True

    def announce(self) -> None:
        """The group needs a new message."""
        self.game.announcements += 1
        self.touch()

    def note(
        self,
        kind: NoticeKind,
        *,
        by: Player | None = None,
        staff: str = "",
        about: Seat | None = None,
    ) -> None:
        seat = {"position": about.position, "vacancy": about.vacancy} if about else {}
        Notice.objects.create(
            game=self.game, kind=kind, step=self.step, player=by, staff=staff, **seat
        )
        self.touch()

    def stop_clock(self, now: datetime) -> None:
        """The step gets a whole turn when it is next delivered."""
        game = self.game
        game.clock_started_at = game.deadline = game.computers_move_at = game.time_left = None
        game.expires_at = now + ABANDON_AFTER

    def _columns(self) -> dict[str, Any]:
        return {name: getattr(self.game, name) for name in _COLUMNS}

    def _take_changes(self) -> dict[str, Any]:
        stored, self._stored = self._stored, self._columns()
        changes = {name: value for name, value in self._stored.items() if value != stored[name]}
        # Only a seat may have changed, while the bot has yet to look at an earlier change.
        if self._is_touched:
            changes["changed_at"], self._is_touched = self.game.changed_at, False
        return changes


def save_games(loaded_games: Iterable[LoadedGame]) -> None:
    moves, alike = [], defaultdict(list)
    for loaded in loaded_games:
        if changes := loaded._take_changes():
            alike[tuple(changes)].append((*changes.values(), loaded.game.pk))
        moves += loaded.unsaved_moves
        loaded.unsaved_moves = []
    for columns, rows in alike.items():
        _update_games(columns, rows)
    MoveEntry.objects.bulk_create(moves)


def _update_games(columns: tuple[str, ...], rows: list[tuple[Any, ...]]) -> None:
    """One statement for all rows. Having the ORM write one for each took a third of a vote."""
    database = connections[DEFAULT_DB_ALIAS]
    assignments = ", ".join(f"{database.ops.quote_name(column)} = %s" for column in columns)
    assignments += ", revision = revision + 1"
    prepare = [_COLUMNS[column].get_db_prep_save for column in (*columns, "id")]
    with database.cursor() as cursor:
        cursor.executemany(
            f"UPDATE {Game._meta.db_table} SET {assignments} WHERE id = %s",
            [[to(value, database) for to, value in zip(prepare, row, strict=True)] for row in rows],
        )
