"""Plain, frozen values. No row is among them, so nothing here leads to a game's state or moves."""

from datetime import datetime

from msgspec import Struct

from games.models import NoticeKind, Status, Vacancy
from games.models.setup import Setup
from games.rules.deal import MIN_PLAYERS
from games.wording.names import SeatNames, names_of


class SeatFacts(Struct, frozen=True, kw_only=True):
    """One player's time in one seat."""

    id: int
    player_id: int
    telegram_id: int | None
    name: str
    # None in the lobby.
    position: int | None
    from_step: int
    # The one that they chose, if any, and the one that their Telegram is in.
    language: str
    telegram_language: str
    # The bot is known to be able to write to them in private.
    is_reachable: bool
    is_computer: bool
    is_host: bool
    is_asleep: bool
    is_replaced: bool
    misses: int
    missed_last_deadline: bool
    vacancy: Vacancy | None
    kept_until: datetime | None
    is_thrown_out: bool
    # They were thrown out of the group, and cannot be written to in private either.
    is_cut_off: bool
    is_welcome_in_private: bool
    is_given_up: bool
    # False in a lobby while their word is awaited.
    is_ready: bool
    is_barred: bool


class GameFacts(Struct, frozen=True, kw_only=True):
    id: int
    edition: str
    step: int
    status: Status
    setup: Setup
    # In seconds: the most that its host may choose.
    longest_turn: int
    # None for a game against computers in private, or one imported without a group.
    group_title: str | None
    # 0 outside a forum's topics. Its name is empty unless Telegram has told it.
    topic: int
    topic_name: str
    # Empty where there is no group to share one.
    group_language: str
    is_solo: bool
    # The present holders, by position; in the lobby, in the order that they joined.
    seats: tuple[SeatFacts, ...]
    # Replaced players too, oldest first.
    stints: tuple[SeatFacts, ...]
    deadline: datetime | None
    # On request, or because it is deserted.
    is_paused: bool
    # In a lobby that keeps seats for certain players: how many it was opened for.
    kept_seats: int = 0

    @property
    def size(self) -> int:
        """How many the deck is for, as far as is known."""
        return max(len(self.seats), self.kept_seats, MIN_PLAYERS)

    @property
    def is_playing(self) -> bool:
        return self.status == Status.PLAYING

    @property
    def names(self) -> SeatNames:
        return names_of(self.stints)

    def seat_of(self, player_id: int) -> SeatFacts:
        return next(seat for seat in self.seats if seat.player_id == player_id)

    @property
    def people(self) -> tuple[SeatFacts, ...]:
        return tuple(seat for seat in self.seats if not seat.is_computer)

    @property
    def has_computers(self) -> bool:
        return any(seat.is_computer for seat in self.seats)


class InLine(Struct, frozen=True):
    name: str
    telegram_id: int | None


class LobbyFacts(Struct, frozen=True, kw_only=True):
    game: GameFacts
    # It was opened for certain players, whether or not their seats are still kept.
    has_guest_list: bool
    # None once anyone may join.
    kept_until: datetime | None
    # The names of those who have a seat kept and have not joined.
    kept_for: tuple[str, ...]
    # Its start time, until that comes.
    starts_at: datetime | None
    # When a ready check ends.
    ready_until: datetime | None
    missed_start: bool
    # Its waiting list, in order.
    waiting: tuple[InLine, ...]

    @property
    def unready(self) -> list[SeatFacts]:
        return [seat for seat in self.game.seats if not seat.is_ready]


class NoticeFacts(Struct, frozen=True):
    """Not who asked for it: whoever extends the assassin's time is probably the assassin."""

    kind: NoticeKind
    # Who holds the seat that it is about, and who did before. Empty where there is nobody.
    name: str
    former_name: str


class Volunteer(Struct, frozen=True):
    seat_id: int
    player_id: int
    name: str


class StepFacts(Struct, frozen=True, kw_only=True):
    game: GameFacts
    notices: tuple[NoticeFacts, ...]
    volunteers: tuple[Volunteer, ...]
    # Never who: the side that is winning would give itself away by not asking.
    for_cancelling: int
    needed_to_cancel: int
    # Its topic is closed or gone.
    is_displaced: bool
    is_just_restored: bool

    def volunteer_for(self, seat: SeatFacts) -> Volunteer | None:
        return next((each for each in self.volunteers if each.seat_id == seat.id), None)
