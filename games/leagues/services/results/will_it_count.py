"""Whether a game that has not ended is going to count."""

from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from games.leagues.models import League, RoundTable, Season
from games.leagues.services.people.entries import entered_among
from games.leagues.services.results.which_games_count import (
    GameAsDealt,
    WhyNot,
    round_table_of,
    season_for,
    why_not,
)
from games.models.loaded_game import LoadedGame
from games.refused import Refused
from games.rules.deal import MIN_PLAYERS, build_deck
from games.rules.refusals import IllegalMove


class Prospect(NamedTuple):
    # None when the league has no season open.
    season: Season | None
    round_table: RoundTable | None = None
    entered: frozenset[int] = frozenset()
    why_not: WhyNot | None = None


def prospect_of(loaded: LoadedGame) -> Prospect | None:
    """None for a game outside any league."""
    at, round_table = loaded.game.started_at or timezone.now(), round_table_of(loaded.game)
    if round_table:
        season: Season | None = round_table.round.season
    elif league := League.objects.filter(memberships__group=loaded.game.group_id or 0).first():
        season = season_for(league.pk, at)
    else:
        return None
    if season is None:
        return Prospect(None)
    seats = loaded.seats
    entered = entered_among(season, [seat.player for seat in loaded.people], at)
    # A lobby that is still short of five is judged as if entered players will fill it.
    size = max(len(seats), MIN_PLAYERS)
    try:
        deck = build_deck(size, loaded.setup.roles)
    except IllegalMove:
        deck = ()
    has_computer = len(seats) > len(loaded.people)
    entered_count = len(entered) + size - len(seats)
    game = GameAsDealt(size, deck, entered_count, has_computer, round_table is not None, at)
    return Prospect(season, round_table, frozenset(entered), why_not(season, game))


def require_computer_allowed(loaded: LoadedGame) -> None:
    """Otherwise a losing side could void the game: one leaves, and another seats a computer."""
    prospect = prospect_of(loaded)
    if prospect and prospect.season and not (prospect.why_not or prospect.season.allows_computers):
        raise Refused(_("This game counts in a league that does not allow computer players."))
