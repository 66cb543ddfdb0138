from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.leagues.models.season import SIZES, Season
from games.models import Game, Group, Player
from games.models.setup import DEFAULT_TURN, LIVE_PACE
from games.wording.durations import DAY, HOUR, MINUTE

LONGEST_PLACE = 120
_LENGTHS = [
    (15 * MINUTE, "15 minutes"),
    (HOUR, "1 hour"),
    (4 * HOUR, "4 hours"),
    (12 * HOUR, "12 hours"),
    (DAY, "1 day"),
    (2 * DAY, "2 days"),
]


class RoundState(models.TextChoices):
    SCHEDULED = "scheduled"
    CHECK_IN = "check_in", "Check-in"
    DRAWN = "drawn", "Drawn, not published"
    PLAYING = "playing"
    CLOSED = "closed"
    # Before it was published, so nobody scores.
    CALLED_OFF = "called_off", "Called off"


UNPUBLISHED = (RoundState.SCHEDULED, RoundState.CHECK_IN, RoundState.DRAWN)


class Venue(models.TextChoices):
    ONLINE = "online"
    IN_PERSON = "in_person", "In person"
    MIXED = "mixed", "Online or in person"


class Hitch(models.TextChoices):
    """Why a round did not go on by itself."""

    FEW = "few", gettext_lazy("Too few have checked in, so check-in stays open longer.")
    TOO_FEW = "too_few", gettext_lazy("Too few checked in.")
    MISSED = "missed", gettext_lazy("Its time passed before it could be drawn.")
    SEASON_OVER = "season_over", gettext_lazy("The season ends, or has its final, before it.")
    STUCK = "stuck", gettext_lazy("It could not go on by itself. Run it by hand.")


class Round(models.Model):
    season = models.ForeignKey(Season, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField(editable=False)
    is_final = models.BooleanField(default=False, editable=False)
    state = models.CharField(max_length=10, choices=RoundState, editable=False)
    closes_at = models.DateTimeField(
        "closes", help_text="Tables that have not started by then are called off. The rest play on."
    )
    venue = models.CharField("played", max_length=10, choices=Venue, default=Venue.ONLINE)
    place = models.CharField(max_length=LONGEST_PLACE, blank=True)
    meets_at = models.DateTimeField("meets", null=True, blank=True)
    opens_at = models.DateTimeField("check-in opens", null=True, blank=True)
    draws_at = models.DateTimeField(
        "drawn and published",
        null=True,
        blank=True,
        help_text="Leave it empty to draw and publish the round yourself.",
    )
    hitch = models.CharField(max_length=12, choices=Hitch, blank=True, editable=False)
    # It was being played when its season closed, and goes on if that is undone.
    closed_with_season = models.BooleanField(default=False, editable=False)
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

    @property
    def is_announced(self) -> bool:
        """A final has no check-in, so the groups first hear of it when it is published."""
        has_called = self.state in (RoundState.CHECK_IN, RoundState.DRAWN) and not self.is_final
        return has_called or self.is_published

    @property
    def meets_in_person(self) -> bool:
        """At some of its tables, at least."""
        return self.venue != Venue.ONLINE

    def set_state(self, state: RoundState, hitch: str = "") -> None:
        self.state, self.hitch = state, hitch
        self.save(update_fields=["state", "hitch"])


class RoundTable(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="tables")
    number = models.PositiveSmallIntegerField()
    # Such a table has no group, topic or game. Its result closes it.
    in_person = models.BooleanField(default=False)
    group = models.ForeignKey(Group, models.PROTECT, null=True, related_name="+")
    # As Game.topic, where 0 is the group itself. None while it is not yet known where it plays.
    topic = models.BigIntegerField(null=True, blank=True)
    topic_refused = models.BooleanField(default=False)
    game = models.OneToOneField(Game, models.PROTECT, null=True, related_name="round_table")
    # The group has been shown that the seats are no longer kept.
    released = models.BooleanField(default=False)
    # It is known who came and who did not.
    settled = models.BooleanField(default=False, db_index=True)
    called_off_with_season = models.BooleanField(default=False)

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
    # They did not play, and neither gain nor lose by it.
    EXCUSED = "excused"


class CheckIn(models.Model):
    """A player's word that they will play in a round; then their table, and whether they came."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="check_ins")
    player = models.ForeignKey(Player, models.PROTECT, related_name="check_ins")
    table = models.ForeignKey(RoundTable, models.SET_NULL, null=True, related_name="check_ins")
    attendance = models.CharField(max_length=10, choices=Attendance, default=Attendance.EXPECTED)
    # Where they can play, if the round is mixed.
    venue = models.CharField(max_length=10, choices=Venue, default=Venue.MIXED)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["round", "player"], name="one_check_in_each")
        ]

    def __str__(self) -> str:
        return f"Check-in {self.pk}"
