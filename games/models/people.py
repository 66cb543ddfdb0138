from django.conf import settings
from django.db import models


class Preferences(models.Model):
    """What both a player and a group can choose. A player's own choice comes first."""

    language = models.CharField(max_length=10, blank=True)
    time_zone = models.CharField(max_length=64, blank=True)
    night_starts = models.TimeField(null=True, blank=True)
    night_ends = models.TimeField(null=True, blank=True)

    class Meta:
        abstract = True


class Player(Preferences):
    """A Telegram user, a name from imported games, or a computer player."""

    name = models.CharField(max_length=200)
    telegram_id = models.BigIntegerField(null=True, blank=True, unique=True)
    username = models.CharField(max_length=64, blank=True)
    telegram_language = models.CharField(max_length=35, blank=True)
    # Whether the bot can write to them in private; None until it has tried.
    reachable = models.BooleanField(null=True, blank=True)
    notify = models.BooleanField(default=True)
    is_computer = models.BooleanField(default=False)
    # Who this is in game records. For people who play here it is random, not a Telegram id.
    source = models.CharField(max_length=100, blank=True)
    record_key = models.CharField(max_length=200)
    # Erased once their live games end.
    wants_forgetting = models.BooleanField(default=False)
    # They have been erased, and no imported record may bring their name back.
    is_forgotten = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["source", "record_key"], name="one_player_per_key")
        ]

    def __str__(self) -> str:
        return self.name


class Starters(models.TextChoices):
    """Who may start a group's games."""

    PLAYERS = "players"
    # Or an admin.
    HOST = "host"
    ADMINS = "admins"


class Group(Preferences):
    """A Telegram group, a private chat with computer players, or a club named in records."""

    title = models.CharField(max_length=255)
    # None for a club known only from records, and for the private chat of someone forgotten.
    chat_id = models.BigIntegerField(null=True, blank=True, unique=True)
    # Its id before it became a supergroup.
    former_chat_id = models.BigIntegerField(null=True, blank=True, unique=True)
    # For a club known from records: a digest of their source and its name there.
    record_key = models.CharField(max_length=14, blank=True)
    is_private = models.BooleanField(default=False)
    is_forum = models.BooleanField(default=False)
    # By topic id, as far as they are known. See games.services.people.topics.
    topic_names = models.JSONField(default=dict, blank=True, editable=False)
    last_setup = models.JSONField(default=dict, blank=True)
    shares_replays = models.BooleanField(default=True)
    # Its admins choose these four in /settings. See games.services.seating.permissions.
    only_admins_open = models.BooleanField(default=False, editable=False)
    starters = models.CharField(
        max_length=10, choices=Starters, default=Starters.PLAYERS, editable=False
    )
    # In seconds.
    longest_turn = models.PositiveIntegerField(null=True, editable=False)
    # Topic ids, with 0 for General. Empty for all of them.
    game_topics = models.JSONField(default=list, editable=False)
    # One has sent a command. To a bot that is no admin they look like people outside the group.
    has_anonymous_admins = models.BooleanField(default=False, editable=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["record_key"], condition=~models.Q(record_key=""), name="one_group_per_key"
            )
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def shared_language(self) -> str:
        """What is posted here is in this. Empty for a private chat, which is in its reader's."""
        return "" if self.is_private else self.language or settings.LANGUAGE_CODE

    @property
    def chat(self) -> int:
        """The id of a chat that is being played in, and so has one."""
        assert self.chat_id is not None
        return self.chat_id
