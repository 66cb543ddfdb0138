"""What one game is worth in its league, as plain values that lead to no row."""

from django.utils.translation import gettext as _
from msgspec import Struct

from games.facts.public import GameFacts
from games.leagues import wording
from games.leagues.models import Credit, League, Result
from games.leagues.scoring.rating import PROVISIONAL_GAMES
from games.leagues.services.people.identity import Identities
from games.leagues.services.results.will_it_count import forecast_for
from games.leagues.wording import why_not_text


class ForecastFacts(Struct, frozen=True):
    """Whether a game that has not started is going to count."""

    # None when the league has no season open.
    league: str | None
    # The name of the round's table, if it is one.
    table: str = ""
    # In the active language; empty if it counts.
    why_not: str = ""
    entered: frozenset[int] = frozenset()


class CreditFacts(Struct, frozen=True, kw_only=True):
    player_id: int
    points: float
    extras: tuple[str, ...]
    rating: float
    rating_change: float
    is_provisional: bool


class ResultFacts(Struct, frozen=True, kw_only=True):
    league: str
    why_not: str
    credits: tuple[CreditFacts, ...] = ()
    shows_rating: bool = False


def forecast_facts(game: GameFacts) -> ForecastFacts | None:
    """None for a game outside any league."""
    forecast = forecast_for(game)
    if forecast is None:
        return None
    season, round_table, entered, reason = forecast
    if season is None:
        return ForecastFacts(None)
    why_not = why_not_text(season, reason) if reason else ""
    return ForecastFacts(str(season.league), str(round_table or ""), why_not, entered)


def result_facts(game: GameFacts) -> ResultFacts | None:
    result = Result.objects.filter(game=game.id).select_related("season__league").first()
    if result is None:
        league = League.objects.filter(memberships__group__games=game.id).first()
        why_not = _("No season was open for it.")
        return ResultFacts(league=str(league), why_not=why_not) if league else None
    head = Identities.in_season(result.season).head
    # Someone may have played from their second account.
    seated_as = {head(stint.player_id): stint.player_id for stint in game.stints}
    seated_as |= {stint.player_id: stint.player_id for stint in game.stints}
    credits = result.credits.filter(player__in=seated_as)
    return ResultFacts(
        league=str(result.season.league),
        why_not=why_not_text(result.season, result.why_not) if result.why_not else "",
        credits=tuple(_credit_facts(each, seated_as[each.player_id]) for each in credits),
        shows_rating=result.season.ranking_rules.uses_rating,
    )


def _credit_facts(credit: Credit, player_id: int) -> CreditFacts:
    return CreditFacts(
        player_id=player_id,
        points=credit.points,
        extras=tuple(wording.extras_of(credit)),
        rating=credit.rating,
        rating_change=credit.rating_change,
        is_provisional=credit.rated_games < PROVISIONAL_GAMES,
    )
