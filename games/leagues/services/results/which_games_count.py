"""Whether a game counts. The lobby and the result ask the same question."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from functools import cache

from django.db.models import Q

from games.leagues.models import RoundTable, Season
from games.models import Game
from games.rules.deal import build_deck


class WhyNot(StrEnum):
    VOIDED = "voided"
    DATES = "dates"
    FRIENDLY = "friendly"
    COMPUTER = "computer"
    EASY_COMPUTER = "easy_computer"
    SIZE = "size"
    DECK = "deck"
    ENTERED = "entered"
    # In these two, those who walked out are still charged.
    UNFINISHED = "unfinished"
    COMPUTER_STEPPED_IN = "computer_stepped_in"


@dataclass(frozen=True, slots=True)
class GameAsDealt:
    """All that decides whether a game counts. It is known before the first move."""

    size: int
    deck: tuple[str, ...]
    entered: int
    has_computer: bool
    is_easy: bool
    in_round: bool
    # None for an imported game.
    at: datetime | None


_deck = cache(build_deck)


def why_not(season: Season, game: GameAsDealt) -> WhyNot | None:
    if game.at and not game.in_round:
        if not season.covers(game.at):
            return WhyNot.DATES
        if season.rounds_only:
            return WhyNot.FRIENDLY
    if game.has_computer and not season.allows_computers:
        return WhyNot.COMPUTER
    # Otherwise a host could collect points by choosing weak opponents.
    if game.has_computer and game.is_easy:
        return WhyNot.EASY_COMPUTER
    if not season.fewest_players <= game.size <= season.most_players:
        return WhyNot.SIZE
    if season.deck and not _could_be(game.deck, _deck(game.size, season.special_roles)):
        return WhyNot.DECK
    return WhyNot.ENTERED if game.entered < season.fewest_entered else None


def _could_be(deck: tuple[str, ...], required: tuple[str, ...]) -> bool:
    """A role that is not known is not held against a game."""
    if "" not in deck:
        return deck == required
    return Counter(filter(None, deck)) <= Counter(required)


def round_table_of(game: Game) -> RoundTable | None:
    if not game.reserved_for:
        return None
    return RoundTable.objects.select_related("round__season__league").filter(game=game).first()


def season_for(league_id: int, dealt_at: datetime) -> Season | None:
    """The open season that a game dealt then belongs to or, failing that, the next one."""
    seasons = Season.objects.filter(league=league_id, closed_at=None).select_related("league")
    return seasons.filter(Q(ends_at=None) | Q(ends_at__gt=dealt_at)).order_by("starts_at").first()
