"""What statistics read. A row is written when a game ends, so a live game moves no count."""

from django.db import models

from games.models import Game, Group, Player

_FILTERED = ("with_computers", "size", "group")


class GameSummary(models.Model):
    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="summary")
    group = models.ForeignKey(Group, models.CASCADE, null=True, related_name="+", db_index=False)
    with_computers = models.BooleanField()
    # When it ended, in UTC.
    day = models.DateField()
    size = models.PositiveSmallIntegerField()
    # The keys of the roles that are known, with spaces between, in the order of the role table.
    deck = models.CharField(max_length=200)
    # Those that were on, with spaces between: see games.stats.summaries.option_key.
    options = models.CharField(max_length=300, blank=True, default="", db_default="")
    lancelots_swapped = models.BooleanField()
    # A side; empty if the game was cancelled or abandoned.
    winner = models.CharField(max_length=4, blank=True)
    # games.rules.board.Ending; empty if nobody won, or if it is not known how.
    ending = models.CharField(max_length=20, blank=True)
    # These four are None for a game of which only the result is known.
    proposals = models.PositiveSmallIntegerField(null=True)
    quests = models.PositiveSmallIntegerField(null=True)
    # An index into games.stats.summaries.LENGTHS.
    length = models.PositiveSmallIntegerField(null=True)
    timeouts = models.PositiveIntegerField(null=True)

    class Meta:
        # Each holds all that one query reads, in the order that it groups by.
        indexes = [
            models.Index(
                fields=[
                    *("deck", "size", "winner", "ending", "lancelots_swapped"),
                    *("proposals", "quests", "timeouts", "day", "with_computers", "group"),
                ],
                name="summary_by_deck",
            ),
            models.Index(fields=["day", "winner", *_FILTERED], name="summary_by_day"),
            models.Index(fields=["length", "winner", "day", *_FILTERED], name="summary_by_length"),
            models.Index(
                fields=["options", "winner", "day", *_FILTERED], name="summary_by_options"
            ),
            models.Index(
                fields=["group", "with_computers", "winner", "day"], name="summary_by_group"
            ),
        ]

    def __str__(self) -> str:
        return f"Summary of game {self.game_id}"


class SeatSummary(models.Model):
    """One player's part in one game."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="seat_summaries", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="summaries", db_index=False)
    group = models.ForeignKey(Group, models.CASCADE, null=True, related_name="+", db_index=False)
    with_computers = models.BooleanField()
    # Empty if it is not known.
    role = models.CharField(max_length=20, blank=True)
    # The side that the seat ended on.
    side = models.CharField(max_length=4)
    # None if nobody won, or if the seat's result is another holder's.
    won = models.BooleanField(null=True)
    # None unless they were Merlin, or the assassin, when a name was given.
    found_as_merlin = models.BooleanField(null=True)
    hit_as_assassin = models.BooleanField(null=True)
    # Votes cast as Good, and those that backed a clean team or opposed one with Evil on it.
    good_votes = models.PositiveSmallIntegerField()
    right_votes = models.PositiveSmallIntegerField()
    # games.inference.awards.Feat, or empty. None until games.stats.backfill reaches an older game.
    award = models.CharField(max_length=20, blank=True, null=True)  # noqa: DJ001

    class Meta:
        indexes = [
            models.Index(
                fields=["game", "side", "player", "with_computers", "won"], name="seats_of_game"
            ),
            models.Index(
                fields=["player", "with_computers", "won", "game", "group"], name="seats_of_player"
            ),
            models.Index(
                fields=["group", "player", "with_computers", "won", "game"], name="seats_of_group"
            ),
            models.Index(fields=["game"], condition=models.Q(award=None), name="seats_unawarded"),
        ]

    def __str__(self) -> str:
        return f"Player {self.player_id} in game {self.game_id}"
