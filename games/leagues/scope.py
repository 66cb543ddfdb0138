"""What each user of the admin may see.

Anyone can start a league, so an organiser sees only what a group's admin, or a person themselves,
has brought to it: never a group's earlier games, and nobody who has not come to the league.
"""

from django.db.models import F, Q, QuerySet
from django.http import HttpRequest

from games.leagues.models import Entry, League, Result
from games.models import Game, Group, Player, Seat
from games.models.game import LIVE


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
    return players_of(visible_leagues(request))


def visible_games(request: HttpRequest) -> QuerySet[Game]:
    return Game.objects.all() if request.user.is_superuser else games_of(visible_leagues(request))


def games_of(leagues: QuerySet[League]) -> QuerySet[Game]:
    since_joining = Game.objects.filter(
        Q(status__in=LIVE) | Q(finished_at__gte=F("group__membership__since")),
        group__membership__league__in=leagues,
    )
    entered = Result.objects.filter(season__league__in=leagues).order_by().values("game")
    return Game.objects.filter(pk__in=since_joining.values("pk").union(entered))


def players_of(leagues: QuerySet[League]) -> QuerySet[Player]:
    seated = Seat.objects.filter(game__in=games_of(leagues)).values("player")
    entered = Entry.objects.filter(season__league__in=leagues).values("player")
    organising = League.organisers.through.objects.filter(league__in=leagues).values("player")
    return Player.objects.filter(pk__in=seated.union(entered, organising))
