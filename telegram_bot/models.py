"""The bot's working tables: what is still to be said, and what has been. No role or card."""

from django.db import models

from games.models import Game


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


class Traffic(models.IntegerChoices):
    """The line in which a delivery waits for the budget that all chats share."""

    # Answers to commands and buttons in groups.
    REPLIES = 0
    # What a group's table is waiting for: its step, its roles, a fast game's prompts.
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


class Delivery(models.Model):
    """One call still to be made. Its kind draws it only when its turn comes."""

    chat_id = models.BigIntegerField()
    # Queuing a key that is already waiting replaces that delivery.
    key = models.CharField(max_length=80)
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


class Lane(models.Model):
    """One chat's budget, and which sender is calling it. One call at a time keeps its order."""

    chat_id = models.BigIntegerField(primary_key=True)
    holder = models.CharField(max_length=32, blank=True)
    held_until = models.DateTimeField(null=True, db_index=True)
    # Unix times of the last minute's calls.
    recent_calls = models.JSONField(default=list)
    blocked_until = models.FloatField(default=0)
    may_pin = models.BooleanField(default=True)
    admin_ids = models.JSONField(default=list)
    admins_checked_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Chat {self.chat_id}"


class Telling(models.Model):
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
    pinned_id = models.BigIntegerField(null=True)
    # Which part of Setup the lobby shows, if any.
    page = models.CharField(max_length=12, blank=True)
    # For each seat row: how much news it has had.
    briefed = models.JSONField(default=dict)
    # For each seat row: the last step that it was prompted for, and reminded of.
    prompted = models.JSONField(default=dict)
    reminded = models.JSONField(default=dict)
    # The deadline that the queued reminders were timed for.
    reminders_for = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Telling of game {self.game_id}"


class SeenUpdate(models.Model):
    """Stored with an update's effects, so that a repeat of it does nothing."""

    id = models.BigIntegerField(primary_key=True)
    at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Update {self.id}"
