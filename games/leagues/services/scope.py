"""What each user of the admin may see.

Anyone can start a league, so an organiser sees only what a group's admin, or a person themselves,
has brought to it: never a group's earlier games, and nobody who has not come to the league.
"""

from weakref import WeakKeyDictionary

from django.db.models import Q, QuerySet
from django.http import HttpRequest

from games.leagues.models import Entry, League, Membership, Result
from games.leagues.models.id_in import IdIn
from games.models import Game, Group, Player, Seat
from games.models.game import LIVE

_games_in_sight: WeakKeyDictionary[HttpRequest, list[int]] = WeakKeyDictionary()


def visible_leagues(request: HttpRequest) -> QuerySet[League]:
    user = request.user
    if not (user.is_active and user.is_staff):
        return League.objects.none()
    if user.is_superuser:
        return League.objects.all()
    return League.objects.filter(organisers__account__user=user.pk)


def visible_groups(request: HttpRequest) -> QuerySet[Group]:
    if request.user.is_superuser:
        return Group.objects.all()
    return Group.objects.filter(membership__league__in=visible_leagues(request))


def visible_players(request: HttpRequest) -> QuerySet[Player]:
    if request.user.is_superuser:
        return Player.objects.all()
    return _players_of(visible_leagues(request), within_sight(request))


def visible_games(request: HttpRequest) -> QuerySet[Game]:
    return Game.objects.filter(within_sight(request, "pk"))


def within_sight(request: HttpRequest, game: str = "game") -> Q:
    """For rows whose field of this name is a game's id. Empty for someone who sees every game."""
    if request.user.is_superuser:
        return Q()
    # Most of a page's queries need them, and finding them would be the slow part of each.
    if request not in _games_in_sight:
        _games_in_sight[request] = _games_of(visible_leagues(request))
    return Q(IdIn(game, _games_in_sight[request]))


def players_of(leagues: QuerySet[League]) -> QuerySet[Player]:
    return _players_of(leagues, Q(IdIn("game", _games_of(leagues))))


def _players_of(leagues: QuerySet[League], in_their_games: Q) -> QuerySet[Player]:
    seated = Seat.objects.filter(in_their_games).values("player").distinct()
    entered = Entry.objects.filter(season__league__in=leagues).values("player")
    organising = League.organisers.through.objects.filter(league__in=leagues).values("player")
    return Player.objects.filter(pk__in=seated.union(entered, organising))


def _games_of(leagues: QuerySet[League]) -> list[int]:
    # Given the groups by a join, PostgreSQL cannot tell how few they are, and reads every game.
    memberships = Membership.objects.filter(league__in=leagues).values_list("group", "since")
    since_joining = Q(pk__in=[])
    for group, since in memberships:
        since_joining |= Q(group=group) & (Q(status__in=LIVE) | Q(finished_at__gte=since))
    played = Game.objects.filter(since_joining).values_list("pk", flat=True)
    entered = Result.objects.filter(season__league__in=leagues).order_by()
    return sorted({*played, *entered.values_list("game", flat=True)})
