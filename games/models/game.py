import json
from collections.abc import Mapping
from datetime import datetime, timedelta

from django.db import connection, models
from django.db.models import F, Q, Value
from django.db.models.functions import Greatest
from django.utils import timezone

from games.models.people import Group, Player


class Status(models.TextChoices):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"
    CANCELLED = "cancelled"
    ABANDONED = "abandoned"
    # A lobby that never became a game.
    CLOSED = "closed"


LIVE = (Status.LOBBY, Status.PLAYING)
_SWEPT = ("deadline", "closes_at", "expires_at", "computers_move_at", "ready_until")
_TIMERS = (*_SWEPT, "clock_started_at", "reserved_until")


def _index_when_set(field: str) -> models.Index:
    return models.Index(
        fields=[field], condition=Q(**{f"{field}__isnull": False}), name=f"game_{field}"
    )


class GameQuerySet(models.QuerySet["Game"]):
    """Every change made without loading a game: there are too many, or it may not load."""

    def holding_topic(self) -> "GameQuerySet":
        """Live games, but for lobbies that wait for a start time: others may play meanwhile."""
        return self.filter(status__in=LIVE, starts_at=None)

    def touch(self, now: datetime) -> None:
        """The bot should look at them."""
        self.revise(changed_at=now)

    def revise(self, **columns: object) -> None:
        """A change that open tables must show."""
        self.update(revision=F("revision") + 1, **columns)

    def revised_since(self, revisions: Mapping[int, int]) -> list[int]:
        """Which of these games no longer have that revision. It is asked ten times a second."""
        each = "json_each(%s)" if connection.vendor == "sqlite" else "json_each_text(%s::json)"
        with connection.cursor() as cursor:
            cursor.execute(
                f"SELECT seen.key FROM {each} AS seen "
                f"LEFT JOIN {self.model._meta.db_table} AS game "
                "ON game.id = CAST(seen.key AS bigint) "
                "WHERE game.id IS NULL OR game.revision <> CAST(seen.value AS bigint)",
                [json.dumps(revisions)],
            )
            return [int(pk) for (pk,) in cursor.fetchall()]

    def mark_looked_at(self) -> None:
        self.update(changed_at=None)

    def postpone(self, timer: str, until: datetime) -> None:
        """A timer that has been stopped meanwhile stays stopped."""
        self.filter(**{f"{timer}__isnull": False}).revise(**{timer: until})

    def give_back_downtime(self, since: datetime, until: datetime) -> None:
        self.filter(expires_at__isnull=False).update(expires_at=F("expires_at") + (until - since))
        self.filter(ready_until__isnull=False).revise(
            ready_until=F("ready_until") + (until - since), changed_at=until
        )
        lost = Value(until) - Greatest("clock_started_at", Value(since))
        self.filter(deadline__isnull=False, clock_started_at__lt=until).revise(
            deadline=F("deadline") + lost, clock_started_at=F("clock_started_at") + lost
        )

    def set_timers_back(self, by: timedelta) -> None:
        self.revise(**{timer: F(timer) - by for timer in _TIMERS})

    def move_to(self, group: Group) -> None:
        self.revise(group=group)


class Game(models.Model):
    """Create and change one through LoadedGame, or many through a method of GameQuerySet."""

    # None for an imported game whose record names no group.
    group = models.ForeignKey(Group, models.PROTECT, null=True, blank=True, related_name="games")
    topic = models.BigIntegerField(default=0)
    # Its topic was closed or deleted, so it is played in General.
    displaced = models.BooleanField(default=False)
    # It may be beside another live game: it was opened with a start time, or before a group's
    # move to a supergroup was known.
    shares_topic = models.BooleanField(default=False)
    host = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.LOBBY)
    source = models.CharField(max_length=100, blank=True)
    record_id = models.CharField(max_length=200)
    # games.models.setup.Setup
    setup = models.JSONField(default=dict)
    # games.rules.state.State as JSON; empty before the deal. SECRET while the game is live.
    state = models.TextField(blank=True, editable=False)
    # games.in_person.scorecard.Scorecard as JSON, in place of a state: only the result is known.
    scorecard = models.TextField(blank=True, db_default="", default="", editable=False)
    # Ids of the players who have a seat kept for them, and for how long.
    reserved_for = models.JSONField(default=list, blank=True)
    reserved_until = models.DateTimeField(null=True, blank=True)
    # The unguessable part of the public replay's address; empty when there is none.
    replay_token = models.CharField(max_length=32, blank=True, db_index=True)
    # See games.services.restoring: its edition, and the last step that it kept of each earlier one.
    edition = models.CharField(max_length=8, blank=True)
    earlier_editions = models.JSONField(default=dict, blank=True)

    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True, db_index=True)

    # A lobby's start time, until that comes. People chose it, so no change of the clock moves it.
    starts_at = models.DateTimeField(null=True, blank=True)
    # See games.services.seating.ready_checks.
    ready_until = models.DateTimeField(null=True, blank=True)
    # Too few were ready at its start time.
    missed_start = models.BooleanField(db_default=False, default=False)
    # Only admins start here now, and its start time was not set by one. So that starts nothing.
    awaits_admin = models.BooleanField(db_default=False, default=False)

    # The clock runs only once the step has been delivered, and not while paused.
    clock_started_at = models.DateTimeField(null=True, blank=True)
    deadline = models.DateTimeField(null=True, blank=True)
    # When a slow game's complete vote or quest is decided. SECRET: it tells that all have played.
    closes_at = models.DateTimeField(null=True, blank=True, editable=False)
    # What the step had left when its clock was held; None if it never was.
    time_left = models.DurationField(null=True, blank=True)
    paused = models.BooleanField(default=False)
    # When an idle lobby closes, or a game whose clock is not running is abandoned.
    expires_at = models.DateTimeField(null=True, blank=True)
    computers_move_at = models.DateTimeField(null=True, blank=True)

    # The outbox: changed_at is set until the bot has looked at what the group can now see,
    # and announcements goes up for each change that needs a new message, not an edit.
    changed_at = models.DateTimeField(null=True, blank=True)
    announcements = models.PositiveIntegerField(default=0)
    # Goes up with every save, so that open tables notice. SECRET: it counts secret moves too.
    revision = models.BigIntegerField(db_default=0, default=0, editable=False)

    objects = GameQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["group", "topic"],
                condition=Q(status__in=LIVE, shares_topic=False),
                name="one_live_game",
            ),
            models.UniqueConstraint(fields=["source", "record_id"], name="one_game_per_record"),
        ]
        indexes = [
            *map(_index_when_set, (*_SWEPT, "changed_at", "starts_at")),
            models.Index(fields=["group", "status", "finished_at"], name="game_group_status"),
            models.Index(fields=["status"], name="game_status"),
        ]

    def __str__(self) -> str:
        return f"Game {self.pk}"

    @property
    def is_live(self) -> bool:
        return self.status in LIVE


class Vacancy(models.TextChoices):
    LEFT = "left"
    KICKED = "kicked"
    ABSENT = "absent"


class Seat(models.Model):
    """One player's time in one seat. A substitute gets a new row with the same position.

    Nothing here is secret: roles are in Game.state.
    """

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    player = models.ForeignKey(Player, models.PROTECT, related_name="seats")
    # None in the lobby.
    position = models.PositiveSmallIntegerField(null=True, blank=True)
    # Fixed on sitting down, and unlike every other in this game.
    name = models.CharField(max_length=200)
    from_step = models.PositiveIntegerField(default=0)
    # The step in which a substitute took over; None for whoever holds the seat.
    until_step = models.PositiveIntegerField(null=True, blank=True)
    # Why the seat is, or was, on offer.
    vacancy = models.CharField(max_length=10, choices=Vacancy, blank=True)
    volunteer = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    # Until then no computer may take a seat that its player did not give up, and in a lobby
    # nobody from the waiting list may take that of someone who is not ready.
    kept_until = models.DateTimeField(null=True, blank=True)
    # Who wants a kicked player replaced. It takes a second person to do it.
    removal_asked_by = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    # They were kicked by an admin who is known not to have played.
    removal_is_impartial = models.BooleanField(default=False)
    # By a kick that holds: its player can neither move nor come back.
    is_barred = models.BooleanField(db_default=False, default=False)
    # Removed from the group by someone who may be an opponent, so they play in private.
    thrown_out = models.BooleanField(default=False)
    # Deadlines missed in public: in a row, and in all.
    misses_running = models.PositiveSmallIntegerField(default=0)
    misses = models.PositiveSmallIntegerField(default=0)
    wants_cancel = models.BooleanField(default=False)
    # The first and the last of a host's run of presses in Setup.
    setup_began_at = models.DateTimeField(null=True, editable=False)
    setup_pressed_at = models.DateTimeField(null=True, editable=False)
    # In a lobby, False until they give their word. Without it they are not dealt in.
    is_ready = models.BooleanField(db_default=True, default=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["game", "player"], condition=Q(until_step=None), name="one_seat_each"
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_computer(self) -> bool:
        return self.player.is_computer

    @property
    def is_given_up(self) -> bool:
        """Its player is out of the game unless they come back."""
        return self.vacancy in (Vacancy.LEFT, Vacancy.KICKED)

    @property
    def is_welcome_in_private(self) -> bool:
        """Whoever left, or was removed by an impartial admin, can come back only in the group."""
        return self.vacancy != Vacancy.LEFT and not self.removal_is_impartial

    @property
    def is_left_for_good(self) -> bool:
        """Nobody waits for its player, who chose to leave or may not return."""
        return self.vacancy == Vacancy.LEFT or self.is_barred

    @property
    def plays_in_private(self) -> bool:
        return self.thrown_out and self.is_welcome_in_private
