"""A season's table, added up from its results each time that it is asked for."""

from collections.abc import Iterable

from games.leagues.models import (
    Attendance,
    CorrectionKind,
    EntryState,
    Place,
    RoundState,
    Season,
)
from games.leagues.scoring.points import read_credits
from games.leagues.scoring.ranking import Standing, rank
from games.models import Player


class _Tallies(dict[int, Standing]):
    def __missing__(self, player: int) -> Standing:
        return self.setdefault(player, Standing(player))


def standings_of(season: Season) -> list[Standing]:
    """Best first, without names: see `name_all`."""
    tallies = _Tallies()
    for table in season.results.values_list("credits", flat=True):
        for credit in read_credits(table):
            tallies[credit.player].add_game(credit, table)
    published = (RoundState.PLAYING, RoundState.CLOSED)
    places = Place.objects.filter(round__season=season, round__state__in=published)
    for player, attendance, is_final in places.values_list(
        "player", "attendance", "round__is_final"
    ):
        standing = tallies[player]
        if attendance == Attendance.BYE:
            standing.add_bye(season.bye_points)
        if attendance == Attendance.NO_SHOW:
            standing.penalties += season.no_show_penalty
        elif is_final:
            standing.finalist = True
    adjustments = season.corrections.filter(kind=CorrectionKind.ADJUST)
    for player, points in adjustments.values_list("player", "points"):
        tallies[player].adjusted = round(tallies[player].adjusted + float(points or 0), 1)
    for player, state in season.entries.values_list("player", "state"):
        if state == EntryState.ENTERED or player in tallies:
            tallies[player].withdrawn = state != EntryState.ENTERED
    return rank(tallies.values(), season.ranking)


def name_all(standings: Iterable[Standing]) -> list[Standing]:
    named = list(standings)
    names = names_of(standing.player for standing in named)
    for standing in named:
        standing.name = names[standing.player]
    return named


def names_of(players: Iterable[int]) -> dict[int, str]:
    return dict(Player.objects.filter(pk__in=set(players)).values_list("pk", "name"))
