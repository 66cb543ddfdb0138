"""A season's standings, added up each time that they are asked for."""

from collections.abc import Collection, Iterable

import msgspec
from django.db.models import Count, F, Max, OuterRef, Q, QuerySet, Subquery, Sum

from games.access.id_in import IdIn
from games.leagues.models import (
    CheckIn,
    Credit,
    EntryState,
    League,
    Merge,
    RatingBook,
    Season,
)
from games.leagues.models.credit import as_number
from games.leagues.scoring.ranking import Standings
from games.leagues.scoring.rating import Ratings
from games.leagues.scoring.standing import Standing
from games.leagues.scoring.tiebreaks import Appearance
from games.leagues.services.ledger import PENALTIES, lines_besides_games
from games.leagues.services.people.directory import public_names
from games.models import Player
from games.refused import Refused

LEAGUES_OFFERED = 20


class _ByPlayer(dict[int, Standing]):
    def __missing__(self, player: int) -> Standing:
        return self.setdefault(player, Standing(player))


class _StoredAppearances:
    """A game goes by the id of its result."""

    def __init__(self, season: Season) -> None:
        self._season = season

    def games_of(self, players: Collection[int]) -> Iterable[tuple[int, int]]:
        theirs = self._season.credits.filter(IdIn("player", players))
        return theirs.order_by().values_list("player", "result")

    def in_games(self, games: Collection[int]) -> Iterable[Appearance]:
        credits = Credit.objects.filter(IdIn("result", games)).order_by()
        return credits.values_list("result", "player", as_number("is_good"), as_number("won"))


def awaits_scoring(league_id: int) -> QuerySet[RatingBook]:
    return RatingBook.objects.filter(league=league_id).exclude(unscored_change="")


def is_being_scored(season: Season) -> bool:
    """If so, its standings may mix points from before and after a change."""
    return not season.is_closed and awaits_scoring(season.league_id).exists()


def require_scored(season: Season) -> None:
    """For whatever is decided by the standings."""
    if is_being_scored(season):
        raise Refused("The points are being worked out after a change. Try again in a moment.")


def leagues_of(player: Player) -> list[League]:
    """Those that they take part in or organise, with the newest season first."""
    taking_part = (
        player.credits.order_by().values_list("season__league").distinct(),
        player.check_ins.order_by().values_list("round__season__league"),
        player.entries.filter(state=EntryState.ENTERED).values_list("season__league"),
        Merge.objects.filter(player=player).values_list("league"),
        player.organised_leagues.order_by().values_list("pk"),
    )
    theirs = League.objects.filter(pk__in={pk for rows in taking_part for (pk,) in rows})
    newest_first = theirs.annotate(began=Max("seasons__starts_at")).order_by("-began", "pk")
    return list(newest_first[:LEAGUES_OFFERED])


def standings_of(season: Season) -> Standings:
    """Without names: see `name_all`."""
    everyone = _ByPlayer()
    _add_games(season, everyone)
    for line in lines_besides_games(season, whose=Q()):
        line.add_to(everyone[line.player])
    _add_drawn_players(season, everyone)
    for player, state in season.entries.values_list("player", "state"):
        if state == EntryState.ENTERED or player in everyone:
            everyone[player].withdrawn = state != EntryState.ENTERED
    _add_ratings(season, everyone)
    return Standings(everyone.values(), season.ranking_rules, _StoredAppearances(season))


def _add_games(season: Season, everyone: _ByPlayer) -> None:
    # Grouped by what they earned too, since a season may count only each player's best games.
    alike = season.credits.values_list("player", "win_points", "bonus").annotate(
        Count("pk"), Sum("weight"), wins=Count("pk", filter=Q(won=True)), penalties=Sum(PENALTIES)
    )
    for player, win_points, bonus, count, weight, wins, penalties in alike:
        everyone[player].add_games(count, win_points + bonus, weight, wins, penalties)


def _add_ratings(season: Season, everyone: _ByPlayer) -> None:
    """Whoever has no game in this season has the rating with which they left an earlier one."""
    earlier = Season.objects.filter(league=season.league_id, starts_at__lt=season.starts_at)
    unrated = set(everyone)
    for credits in (season.credits.all(), Credit.objects.filter(season__in=earlier)):
        # Joined to the credits instead, PostgreSQL would read them all.
        latest = credits.filter(player=OuterRef("pk")).order_by("-rated_games")
        ratings = Player.objects.filter(IdIn("pk", unrated)).values_list(
            "pk", Subquery(latest.values("rating")[:1]), Subquery(latest.values("rated_games")[:1])
        )
        for player, rating, rated_games in ratings:
            if rating is not None:
                everyone[player].rating, everyone[player].rated_games = rating, rated_games
                unrated.remove(player)
    if not season.is_closed:
        _add_merged_ratings(season, everyone)


def _add_merged_ratings(season: Season, everyone: _ByPlayer) -> None:
    """A closed season's credits are frozen, so they know nothing of a later merge."""
    heads = season.league.merges.values_list("into", flat=True)
    waiting = {head for head in heads if head in everyone and not everyone[head].games}
    if waiting and (book := RatingBook.objects.filter(league=season.league_id).first()):
        ratings = msgspec.json.decode(book.ratings, type=Ratings)
        for head in waiting & ratings.games.keys():
            everyone[head].rating = round(ratings.rating[head], 1)
            everyone[head].rated_games = ratings.games[head]


def _add_drawn_players(season: Season, everyone: _ByPlayer) -> None:
    """They are listed from the moment that the draw is published."""
    drawn = CheckIn.objects.filter(round__in=season.rounds.exclude(published_at=None)).order_by()
    played_final = drawn.filter(
        round__is_final=True,
        table__results__why_not="",
        table__results__credits__player=F("player"),
    )
    finalists = set(played_final.values_list("player", flat=True))
    for player in drawn.values_list("player", flat=True).distinct():
        everyone[player].finalist = player in finalists


def name_all(season: Season, standings: Iterable[Standing]) -> list[Standing]:
    named = list(standings)
    names = public_names(season.league_id, (standing.player for standing in named))
    for standing in named:
        standing.name = names[standing.player]
    return named
