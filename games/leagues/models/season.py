from datetime import datetime

import msgspec
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.leagues.models.league import LONGEST_NAME, League
from games.leagues.scoring.points import WIN_POINTS, PointRules
from games.leagues.scoring.standing import RankBy, RankingRules, Tiebreak
from games.rules.deal import MAX_PLAYERS, MIN_PLAYERS, PRESETS, build_deck
from games.rules.refusals import IllegalMove
from games.rules.roles import Side
from games.wording.refusals import refusal_text

MOST_POINTS = 1000
SIZES = [(size, str(size)) for size in range(MIN_PLAYERS, MAX_PLAYERS + 1)]
CUSTOM_DECK = "custom"
_DECKS = [
    ("", "Any deck"),
    *((key, key.replace("_", " ").capitalize()) for key in PRESETS),
    (CUSTOM_DECK, "The roles ticked below"),
]
_RANK_BY = [
    (RankBy.TOTAL.value, "Total points"),
    (RankBy.AVERAGE.value, "Average points, with a minimum of games"),
    (RankBy.BEST.value, "Each player's best games"),
]


class EntryRule(models.TextChoices):
    OPEN = "open", "Open: everyone who plays is in"
    REGISTRATION = "registration", "Registration: players press a button"
    APPROVAL = "approval", "Registration, and an organiser approves"


def default_win_points() -> dict[str, dict[str, int]]:
    return {side.value: {str(n): p for n, p in WIN_POINTS[side].items()} for side in Side}


def default_tiebreaks() -> list[str]:
    chosen = (Tiebreak.WINS, Tiebreak.HEAD_TO_HEAD, Tiebreak.CONDUCT, Tiebreak.OPPONENTS)
    return [tiebreak.value for tiebreak in chosen]


_AT_MOST = [MaxValueValidator(MOST_POINTS)]


class Season(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=LONGEST_NAME)
    starts_at = models.DateTimeField("starts", default=timezone.now)
    ends_at = models.DateTimeField(
        "ends", null=True, blank=True, help_text="A game counts if it is dealt before this."
    )
    # A league's first season takes in the game that is being played as it is founded.
    takes_earlier_deals = models.BooleanField(default=False, editable=False)
    closed_at = models.DateTimeField(null=True, editable=False)
    # Closing cuts the dates short. Reopening puts these back.
    planned_start = models.DateTimeField(null=True, editable=False)
    planned_end = models.DateTimeField(null=True, editable=False)

    entry = models.CharField(max_length=12, choices=EntryRule, default=EntryRule.OPEN)
    late_entry = models.BooleanField(
        default=True, help_text="Players may register after the start. Earlier games do not score."
    )

    rounds_only = models.BooleanField(
        "only round tables count", default=False, help_text="Other games are then friendlies."
    )
    fewest_players = models.PositiveSmallIntegerField(
        "smallest table", choices=SIZES, default=MIN_PLAYERS
    )
    most_players = models.PositiveSmallIntegerField(
        "largest table", choices=SIZES, default=MAX_PLAYERS
    )
    deck = models.CharField("required deck", max_length=20, choices=_DECKS, blank=True)
    custom_roles = models.JSONField(default=list, blank=True)
    fewest_entered = models.PositiveSmallIntegerField(
        "entered players needed", default=3, validators=[MaxValueValidator(MAX_PLAYERS)]
    )
    allows_computers = models.BooleanField("games with computer players count", default=False)

    win_points = models.JSONField(default=default_win_points)
    merlin_bonus = models.PositiveSmallIntegerField(
        "Merlin survived", default=1, validators=_AT_MOST
    )
    assassin_bonus = models.PositiveSmallIntegerField(
        "assassin hit", default=1, validators=_AT_MOST
    )
    bye_points = models.PositiveSmallIntegerField("bye", default=5, validators=_AT_MOST)
    timeout_penalty = models.PositiveSmallIntegerField(
        "each missed deadline", default=1, validators=_AT_MOST
    )
    walk_out_penalty = models.PositiveSmallIntegerField(
        "walking out", default=5, validators=_AT_MOST
    )
    no_show_penalty = models.PositiveSmallIntegerField("no-show", default=3, validators=_AT_MOST)

    rank_by = models.CharField(max_length=10, choices=_RANK_BY, default=RankBy.TOTAL.value)
    rank_games = models.PositiveSmallIntegerField(
        "number of games",
        default=5,
        validators=[MinValueValidator(1), *_AT_MOST],
        help_text="The minimum for an average, or how many best games count.",
    )
    tiebreaks = models.JSONField(default=default_tiebreaks, blank=True)

    class Meta:
        ordering = ["-starts_at", "-pk"]

    def __str__(self) -> str:
        return f"{self.league}: {self.name}"

    @property
    def is_closed(self) -> bool:
        return self.closed_at is not None

    @property
    def point_rules(self) -> PointRules:
        return PointRules(
            win=msgspec.convert(self.win_points, dict[Side, dict[int, int]], str_keys=True),
            merlin_survived=self.merlin_bonus,
            assassin_hit=self.assassin_bonus,
            timeout=self.timeout_penalty,
            walk_out=self.walk_out_penalty,
        )

    @property
    def ranking_rules(self) -> RankingRules:
        return RankingRules(RankBy(self.rank_by), self.rank_games, [*map(Tiebreak, self.tiebreaks)])

    @property
    def special_roles(self) -> tuple[str, ...] | None:
        """As in games.models.setup.Setup: None is the balanced deck."""
        return tuple(self.custom_roles) if self.deck == CUSTOM_DECK else PRESETS.get(self.deck)

    def covers(self, started: datetime) -> bool:
        """Whether a game dealt at that moment is within the dates."""
        has_begun = self.starts_at <= started or self.takes_earlier_deals
        return has_begun and (self.ends_at is None or started < self.ends_at)

    def clean(self) -> None:
        if self.fewest_players > self.most_players:
            raise ValidationError({"most_players": "This is below the smallest table."})
        if self.fewest_entered > self.most_players:
            raise ValidationError({"fewest_entered": "This is more than the largest table seats."})
        try:
            build_deck(self.fewest_players, self.special_roles)
        except IllegalMove as error:
            raise ValidationError({"deck": refusal_text(error)}) from error
        if self.ends_at and self.ends_at <= self.starts_at:
            raise ValidationError({"ends_at": "A season must end after it starts."})
        others = Season.objects.filter(league=self.league_id or 0).exclude(pk=self.pk or 0)
        others = others.filter(Q(ends_at=None) | Q(ends_at__gt=self.starts_at))
        if other := others.filter(Q(starts_at__lt=self.ends_at) if self.ends_at else Q()).first():
            raise ValidationError(
                f"These dates overlap {other.name}. Close that season, or give it an earlier end."
            )
