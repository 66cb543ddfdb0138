"""The bot's working tables: what is still to be said, and what has been. No role or card."""

from typing import NamedTuple

import msgspec
from django.db import models

from games.models import Game, Seat


class Priority(models.IntegerChoices):
    """A delivery's place within its chat."""

    # Reads from Telegram, which use none of a chat's budget.
    LOOKUP = 0
    STEP = 1
    REPLY = 2
    # A slow game's prompts and a league's news: wanted, but nobody is waiting for them.
    UNASKED = 3
    # Edits, pins and reminders.
    SPARE = 4
    # Edits of a lobby: one that its host is waiting for, and one that merges the other changes.
    # They go late, but may use nearly all of a group's minute.
    LOBBY = 5
    ROSTER = 6
    # Shrinking finished steps, which nobody is looking at.
    TIDYING = 7


class Traffic(models.IntegerChoices):
    """The line in which a delivery waits for the budget that all chats share."""

    # Answers to commands and buttons in groups.
    REPLIES = 0
    # What a group's game is waiting for: its step, its roles, a fast game's prompts.
    GAMES = 1
    # Of lobbies and fast games, which people are looking at.
    EDITS = 2
    # Steps of slow games after a deadline. Many fall on the same morning.
    TIMEOUTS = 3
    # Whatever is unasked.
    PROMPTS = 4
    # Reminders, pins and the other edits.
    UPKEEP = 5
    # Answers in private chats.
    PRIVATE = 6
    # Games against computers in private.
    SOLO = 7
    # Edits of prompts that nobody is looking at. Their number is a secret, so they have a line
    # in which no group waits.
    OLD_PROMPTS = 8


class Delivery(models.Model):
    """One call still to be made. Its kind draws it only when its turn comes."""

    chat_id = models.BigIntegerField()
    # Queuing a key that is already waiting replaces that delivery.
    key = models.CharField(max_length=80)
    # The tag and the fields of one of outbox.kinds.KINDS.
    kind = models.CharField(max_length=30)
    payload = models.JSONField(default=dict)
    priority = models.PositiveSmallIntegerField(choices=Priority)
    traffic = models.PositiveSmallIntegerField(choices=Traffic, default=Traffic.UPKEEP)
    # New each time it is queued, so that finishing an old call does not delete its replacement.
    ticket = models.BigIntegerField()
    due_at = models.DateTimeField()
    expires_at = models.DateTimeField(null=True)
    failures = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["chat_id", "key"], name="one_per_key")]
        indexes = [models.Index(fields=["traffic", "due_at"], name="delivery_lines")]

    def __str__(self) -> str:
        """For logs. Whoever is prompted during the assassination is the assassin."""
        return f"{self.kind} for chat {self.chat_id}" if self.chat_id < 0 else "a private message"


class ChatState(models.Model):
    """One chat's budget, the bot's rights there, and which sender is calling it.

    One call at a time keeps a chat's messages in order.
    """

    chat_id = models.BigIntegerField(primary_key=True)
    holder = models.CharField(max_length=32, blank=True)
    held_until = models.DateTimeField(null=True, db_index=True)
    # Unix times of the last minute's calls.
    recent_calls = models.JSONField(default=list)
    blocked_until = models.FloatField(default=0)
    may_pin = models.BooleanField(default=True)

    def __str__(self) -> str:
        return f"Chat {self.chat_id}"


class WaitingCommand(models.Model):
    """A command with its lookup's answer, or with none behind another. Running it deletes it."""

    chat_id = models.BigIntegerField()
    # In Telegram's JSON.
    message = models.JSONField()
    # The fields of a lookups.findings.Findings.
    admins = models.JSONField(null=True)
    members = models.JSONField(default=list)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Command in chat {self.chat_id}"


class WaitingPress(models.Model):
    """A press that waits for Telegram to be asked something. Running it deletes it."""

    user_id = models.BigIntegerField()
    # See Press.to_stored. Not a JSONField, since PostgreSQL's would refuse forged data with a NUL.
    press = models.TextField()
    at = models.DateTimeField()

    def __str__(self) -> str:
        return "A press"


class Learned(NamedTuple):
    """How much a seat has learned since the deal."""

    insights: int
    # 1 while the Lancelots have swapped sides, else 0.
    swapped: int


class Briefing(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a seat's holder was last told in private. A field that changes is news."""

    # None until their role has been queued.
    learned: Learned | None = None
    # Why their seat is on offer, and the game's edition.
    offer: tuple[str, str] | None = None
    replaced: bool = False
    erasure_stands: bool = False
    # For someone outside the group: how many announcements, notices and votes to cancel.
    step_copy: tuple[int, int, int] | None = None


class OpenSetup(msgspec.Struct, frozen=True):
    """Setup in a host's private chat."""

    player_id: int
    page: str
    # None until it has been sent.
    message_id: int | None
    digest: str = ""

    def is_same_message(self, other: "OpenSetup | None") -> bool:
        return other is not None and (
            (self.player_id, self.message_id) == (other.player_id, other.message_id)
        )


class ToldSoFar(models.Model):
    """How far a game has been told. Written only while the game is locked."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    announcements = models.PositiveIntegerField(default=0)
    # The game's newest message: its step, a digest of it, and which news it carries.
    message_id = models.BigIntegerField(null=True)
    step = models.PositiveIntegerField(default=0)
    digest = models.CharField(max_length=32, blank=True)
    events_from = models.PositiveIntegerField(default=0)
    events_until = models.PositiveIntegerField(default=0)
    notices_after = models.BigIntegerField(default=0)
    last_notice = models.BigIntegerField(default=0)
    # How many of the board's claims have had a line of their own.
    claims = models.PositiveSmallIntegerField(default=0)
    topic = models.BigIntegerField(default=0)
    # How many had voted when it last named the rest. None while it calls everyone.
    votes_when_named = models.PositiveSmallIntegerField(null=True)
    # The last step that was posted with votes to cancel.
    cancel_shown_in = models.PositiveIntegerField(null=True)
    # The message whose button brings the present step, and the one that is pinned.
    signpost_id = models.BigIntegerField(null=True)
    pinned_id = models.BigIntegerField(null=True)
    # Which part of Setup the lobby shows, if any.
    page = models.CharField(max_length=12, blank=True)
    # Used through open_setup.
    private_setup = models.JSONField(null=True)
    # These three are keyed by seat row, and used through the methods below.
    briefed = models.JSONField(default=dict)
    prompted = models.JSONField(default=dict)
    reminded = models.JSONField(default=dict)
    # The last secret step in which the group was reminded as a whole.
    everyone_reminded_of = models.PositiveIntegerField(null=True)
    # The deadline that the queued reminders were timed for.
    reminders_for = models.DateTimeField(null=True)
    # A digest of what everyone's prompts have in common.
    prompts_digest = models.CharField(max_length=32, blank=True)
    # See outbox.messages.game.solo.
    is_at_table = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Told so far of game {self.game_id}"

    @property
    def open_setup(self) -> OpenSetup | None:
        return msgspec.convert(self.private_setup, OpenSetup) if self.private_setup else None

    @open_setup.setter
    def open_setup(self, opened: OpenSetup | None) -> None:
        self.private_setup = msgspec.to_builtins(opened)

    def briefing_of(self, seat: Seat) -> Briefing:
        return msgspec.convert(self.briefed.get(str(seat.pk), {}), Briefing)

    def note_briefing(self, seat: Seat, briefing: Briefing) -> None:
        self.briefed = {**self.briefed, str(seat.pk): msgspec.to_builtins(briefing)}

    def was_prompted(self, seat: Seat, step: int) -> bool:
        return bool(self.prompted.get(str(seat.pk)) == step)

    def was_prompted_after(self, seat: Seat, step: int) -> bool:
        return bool(self.prompted.get(str(seat.pk), 0) > step)

    def note_prompted(self, seat: Seat, step: int) -> None:
        self.prompted = {**self.prompted, str(seat.pk): step}

    def was_reminded(self, seat: Seat, step: int) -> bool:
        return bool(self.reminded.get(str(seat.pk)) == step)

    def note_reminded(self, seat: Seat, step: int) -> None:
        self.reminded = {**self.reminded, str(seat.pk): step}


class Staleness(models.IntegerChoices):
    """Whether a prompt may need an edit."""

    FRESH = 0
    STALE = 1
    # And its reader has just pressed a button in that chat.
    WATCHED = 2


class Prompt(models.Model):
    """A seat's newest private prompt, which is edited to keep it true. SECRET, even as a count."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="+")
    # None until one has arrived, and once it is known to be deleted.
    message_id = models.BigIntegerField(null=True)
    # screens.seat.recap.Asked
    asked = models.JSONField(null=True)
    digest = models.CharField(max_length=32, blank=True)
    staleness = models.PositiveSmallIntegerField(choices=Staleness, default=Staleness.FRESH)

    class Meta:
        indexes = [
            models.Index(
                fields=["staleness"], condition=models.Q(staleness__gt=0), name="stale_prompts"
            )
        ]

    def __str__(self) -> str:
        return "A prompt"


class SeenUpdate(models.Model):
    """Stored with an update's effects, so that a repeat of it does nothing."""

    id = models.BigIntegerField(primary_key=True)
    at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Update {self.id}"


class TapReceipt(models.Model):
    """Stored with the effects of a tap at the table, so that a repeat of it does nothing.

    It names no person, game, move or time: only whoever made the tap can find it again.
    """

    key = models.CharField(max_length=32, primary_key=True)
    day = models.DateField(db_index=True)

    def __str__(self) -> str:
        return "A tap"


class BotProcess(models.Model):
    """A bot that is running, or was until lately. See running_bots."""

    id = models.CharField(max_length=16, primary_key=True)
    # One higher than the highest that was listed when it started.
    rank = models.PositiveBigIntegerField()
    checked_in_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Bot process {self.id}"
