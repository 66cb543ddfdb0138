"""Whether a game that has not ended is going to count."""

from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from games.facts.public import GameFacts
from games.inference.level import Level
from games.leagues.models import RoundTable, Season
from games.leagues.services.people.entries import entered_among
from games.leagues.services.results.which_games_count import (
    GameAsDealt,
    WhyNot,
    season_for,
    why_not,
)
from games.models import Game, Player
from games.refused import Refused
from games.rules.refusals import IllegalMove


class Forecast(NamedTuple):
    """How a game would stand with its league if it were dealt as it is."""

    # None when the league has no season open.
    season: Season | None
    round_table: RoundTable | None = None
    entered: frozenset[int] = frozenset()
    why_not: WhyNot | None = None


def forecast_for(game: GameFacts) -> Forecast | None:
    """None for a game outside any league."""
    dealt_at, league_id, round_table_id = Game.objects.values_list(
        "started_at", "group__membership__league", "round_table"
    ).get(pk=game.id)
    at, round_table = dealt_at or timezone.now(), None
    if round_table_id:
        tables = RoundTable.objects.select_related("round__season__league")
        round_table = tables.get(pk=round_table_id)
    elif league_id is None:
        return None
    season = round_table.round.season if round_table else season_for(league_id, at)
    if season is None:
        return Forecast(None)
    people = Player.objects.filter(pk__in=[seat.player_id for seat in game.people])
    entered = entered_among(season, list(people), at)
    # A lobby that is still short is judged as if entered players will fill it.
    size = game.size
    try:
        deck = game.setup.deck_for(size)
    except IllegalMove:
        deck = ()
    as_dealt = GameAsDealt(
        size=size,
        deck=deck,
        entered=len(entered) + size - len(game.seats),
        has_computer=game.has_computers,
        is_easy=game.setup.level is Level.EASY,
        in_round=round_table is not None,
        at=at,
    )
    return Forecast(season, round_table, frozenset(entered), why_not(season, as_dealt))


def require_computer_allowed(game: GameFacts) -> None:
    """Otherwise a losing side could void the game: one leaves, and another seats a computer."""
    forecast = forecast_for(game)
    if forecast and forecast.season and not (forecast.why_not or forecast.season.allows_computers):
        raise Refused(_("This game counts in a league that does not allow computer players."))
