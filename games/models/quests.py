"""The quest history of games that have ended, to be queried. A live game has none of these rows.

They are derived from Game.state, which stays the truth. See docs/history.md.
"""

from django.db import models

from games.models.game import Game, Seat


class Quest(models.Model):
    """A quest for which a proposal was decided."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="quests", db_index=False)
    # Its place on the board, from 1.
    number = models.PositiveSmallIntegerField()
    team_size = models.PositiveSmallIntegerField()
    fails_needed = models.PositiveSmallIntegerField()
    # These three are None if the game ended before the quest had a result.
    # Which of the game's results it was, from 1: its number, unless leaders chose the order.
    order = models.PositiveSmallIntegerField(null=True)
    fails = models.PositiveSmallIntegerField(null=True)
    succeeded = models.BooleanField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_quest_each")]
        indexes = [models.Index(fields=["number", "succeeded", "game"], name="quest_by_result")]

    def __str__(self) -> str:
        return f"Quest {self.number} of game {self.game_id}"


class Proposal(models.Model):
    """A team that was approved or rejected. A leader who ran out of time made none."""

    quest = models.ForeignKey(Quest, models.CASCADE, related_name="proposals", db_index=False)
    # The step in which the leader chose the team. It orders a game's proposals.
    step = models.PositiveIntegerField()
    # 1 to 5: one more than the rejections just before it.
    attempt = models.PositiveSmallIntegerField()
    leader = models.ForeignKey(Seat, models.CASCADE, related_name="proposals")
    # The members' positions.
    team = models.JSONField()
    # Nobody on the team was Evil at the time.
    is_clean = models.BooleanField()
    # By the vote.
    approved = models.BooleanField()
    # A plot card then made it count as rejected, so it did not go.
    overturned = models.BooleanField(default=False, db_default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["quest", "step"], name="one_proposal_each")]

    def __str__(self) -> str:
        return f"Proposal in step {self.step}"


class Vote(models.Model):
    """One for every seat, except on a fifth proposal that went without a vote."""

    # There are millions, so they do without an id and its index.
    pk = models.CompositePrimaryKey("proposal", "seat")
    proposal = models.ForeignKey(Proposal, models.CASCADE, related_name="votes", db_index=False)
    # Whoever held the seat when its vote was counted.
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="votes")
    # None if they let the time run out.
    approve = models.BooleanField(null=True)
    on_team = models.BooleanField()
    role = models.CharField(max_length=20)
    # The side that they were on at the time.
    side = models.CharField(max_length=4)

    def __str__(self) -> str:
        return f"Vote of seat {self.seat_id} on proposal {self.proposal_id}"


class UnwrittenHistory(models.Model):
    """A game that ended under a release without these models, and is still to get its rows."""

    game = models.OneToOneField(
        Game, models.CASCADE, primary_key=True, related_name="unwritten_history"
    )

    def __str__(self) -> str:
        return f"Unwritten history of game {self.game_id}"
