"""The games in person that a season has already."""

from collections import defaultdict
from datetime import date
from typing import NamedTuple

from django.utils import timezone

from games.in_person.scorecard import scorecard_of
from games.leagues.models import Result, Season
from games.leagues.services.in_person.checks import results_on
from games.leagues.services.people.identity import Identities
from games.models import Seat
from games.rules.roles import Side


class GameKey(NamedTuple):
    """What makes two tellings one game. Roles and endings are too often left out of one."""

    day: date
    # Someone who is new to the league goes by a negative number.
    sides: frozenset[tuple[int, Side]]
    winner: Side

    @property
    def players(self) -> set[int]:
        return {player for player, _side in self.sides}


def stored_games(season: Season, first: date, last: date) -> dict[GameKey, list[Result]]:
    """Void ones too, or the next upload would bring them back."""
    results, head = results_on(season, first, last), Identities.of(season.league_id).head
    players = defaultdict(list)
    seats = Seat.objects.filter(game__in=results.values("game")).order_by("position")
    for game, player in seats.values_list("game", "player"):
        players[game].append(head(player))
    stored = defaultdict(list)
    for result in results.select_related("game"):
        card, day = (
            scorecard_of(result.game),
            timezone.localdate(result.started_at, season.league.zone),
        )
        assert card is not None
        sides = frozenset(zip(players[result.game_id], card.sides, strict=True))
        stored[GameKey(day, sides, card.winner)].append(result)
    return stored
