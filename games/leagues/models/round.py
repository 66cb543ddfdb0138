from django.db import models
from django.utils.translation import gettext as _

from games.leagues.models.season import SIZES, Season
from games.models import Game, Group, Player
from games.models.setup import DEFAULT_TURN, LIVE_PACE
from games.wording.durations import DAY, HOUR, MINUTE

_LENGTHS = [
    (15 * MINUTE, "15 minutes"),
    (HOUR, "1 hour"),
    (4 * HOUR, "4 hours"),
    (12 * HOUR, "12 hours"),
    (DAY, "1 day"),
    (2 * DAY, "2 days"),
]


class RoundState(models.TextChoices):
    CHECK_IN = "check_in", "Check-in"
    DRAWN = "drawn", "Drawn, not published"
    PLAYING = "playing"
    CLOSED = "closed"


class Round(models.Model):
    season = models.ForeignKey(Season, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField(editable=False)
    is_final = models.BooleanField(default=False, editable=False)
    state = models.CharField(max_length=10, choices=RoundState, editable=False)
    closes_at = models.DateTimeField(
        "closes", help_text="Tables that have not started by then are called off. The rest play on."
    )
    published_at = models.DateTimeField(null=True, editable=False)
    # By chat id: the message that calls for check-ins there.
    calls = models.JSONField(default=dict, editable=False)
    table_size = models.PositiveSmallIntegerField(choices=SIZES, default=7)
    turn_seconds = models.PositiveIntegerField(
        "time for each turn",
        choices=[(LIVE_PACE, "Live: a minute or so"), (5 * MINUTE, "5 minutes"), *_LENGTHS],
        default=DEFAULT_TURN,
    )
    hold_seconds = models.PositiveIntegerField(
        "seats are kept for",
        choices=_LENGTHS,
        default=DAY,
        help_text="After that the table may start without those who are missing.",
    )

    class Meta:
        ordering = ["season", "number"]
        constraints = [models.UniqueConstraint(fields=["season", "number"], name="one_round_each")]
        indexes = [models.Index(fields=["state"], name="round_state")]

    def __str__(self) -> str:
        return _("Final") if self.is_final else _("Round %(number)d") % {"number": self.number}

    @property
    def is_published(self) -> bool:
        return self.state in (RoundState.PLAYING, RoundState.CLOSED)


class RoundTable(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="tables")
    number = models.PositiveSmallIntegerField()
    group = models.ForeignKey(Group, models.PROTECT, related_name="+")
    # As Game.topic, where 0 is the group itself. None while it is not yet known where it plays.
    topic = models.BigIntegerField(null=True, blank=True)
    topic_refused = models.BooleanField(default=False)
    game = models.OneToOneField(Game, models.PROTECT, null=True, related_name="round_table")
    # The group has been shown that the seats are no longer kept.
    released = models.BooleanField(default=False)
    # It is known who came and who did not.
    settled = models.BooleanField(default=False, db_index=True)

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        if self.round.is_final:
            return str(self.round)
        return _("%(round)s, table %(number)d") % {"round": self.round, "number": self.number}


class Attendance(models.TextChoices):
    EXPECTED = "expected"
    PLAYED = "played"
    BYE = "bye"
    NO_SHOW = "no_show", "No-show"


class CheckIn(models.Model):
    """A player's word that they will play in a round; then their table, and whether they came."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="check_ins")
    player = models.ForeignKey(Player, models.PROTECT, related_name="check_ins")
    table = models.ForeignKey(RoundTable, models.SET_NULL, null=True, related_name="check_ins")
    attendance = models.CharField(max_length=10, choices=Attendance, default=Attendance.EXPECTED)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["round", "player"], name="one_check_in_each")
        ]

    def __str__(self) -> str:
        return f"Check-in {self.pk}"
