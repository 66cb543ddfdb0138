"""What organising a league adds to a user's sight. See games.access.sight.

Anyone can start a league, so an organiser sees only what a group's admin, or a person themselves,
has brought to it: never a group's earlier games, and nobody who has not come to the league.
"""

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest

from games.access.sight import Grant, Granted, InSight
from games.leagues.models import Entry, Guest, League, Membership, Merge, Result
from games.models import Player


def visible_leagues(request: HttpRequest) -> QuerySet[League]:
    user = request.user
    if not (user.is_active and user.is_staff):
        return League.objects.none()
    if user.is_superuser:
        return League.objects.all()
    return League.objects.filter(organisers__account__user=user.pk)


def granted_to_organiser(user: User) -> Granted:
    leagues = League.objects.filter(organisers__account__user=user)
    return _granted_by(leagues) if leagues.exists() else Granted()


def players_of(leagues: QuerySet[League]) -> QuerySet[Player]:
    """Whom an organiser may pick, whatever else that organiser can see."""
    return InSight([_granted_by(leagues)]).players()


def _granted_by(leagues: QuerySet[League]) -> Granted:
    memberships = Membership.objects.filter(league__in=leagues).values_list("group", "since")
    results = Result.objects.filter(season__league__in=leagues).order_by().values("game")
    entered = Entry.objects.filter(season__league__in=leagues).values("player")
    organising = League.organisers.through.objects.filter(league__in=leagues).values("player")
    guests = Guest.objects.filter(league__in=leagues).values("player")
    merged = (Merge.objects.filter(league__in=leagues).values(side) for side in ("player", "into"))
    people = [entered, organising, guests, *merged]
    return Granted([Grant(*each) for each in memberships], [results], people)
