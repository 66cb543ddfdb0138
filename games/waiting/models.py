from django.db import models
from django.utils import timezone

from games.models import Game, Group, Player


class GameRequest(models.Model):
    """Someone's wish to hear of a group's next lobby or free seat. Their order is that of the ids.

    No constraint keeps a person to one, since two groups may turn out to be the same.
    """

    group = models.ForeignKey(Group, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    asked_at = models.DateTimeField(default=timezone.now)
    # The full or started game that they tried to join. This puts them on its waiting list.
    missed = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="+")
    # The last game that they were told of. That uses the request up, unless it falls through.
    told_of = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")
    told_at = models.DateTimeField(null=True)
    # Ids of the players whose lobbies and seats they have lately been told of.
    told_by = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"Request {self.pk}"


class SummonsKind(models.TextChoices):
    # For all who have a request. `player` opened the lobby, or held the seat.
    OPENING = "opening"
    # For `player`.
    LAST_TABLE = "last_table"
    SEATED = "seated"


class Summons(models.Model):
    """Someone is to be called to a game. The bot deletes it once it has queued the messages."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10, choices=SummonsKind)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Summons to game {self.game_id}"


class SecondTable(models.Model):
    """A table for those who missed `first`, in a topic that the bot made."""

    first = models.ForeignKey(Game, models.CASCADE, related_name="+")
    # None if Telegram would not make one.
    topic = models.BigIntegerField(null=True)

    def __str__(self) -> str:
        return f"Second table of game {self.first_id}"
