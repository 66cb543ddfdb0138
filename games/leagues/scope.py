"""What each user of the admin may see."""

from django.db.models import QuerySet
from django.http import HttpRequest

from games.models import Game, Group, Player


def visible_groups(request: HttpRequest) -> QuerySet[Group]:
    return Group.objects.all() if request.user.is_superuser else Group.objects.none()


def visible_players(request: HttpRequest) -> QuerySet[Player]:
    return Player.objects.all() if request.user.is_superuser else Player.objects.none()


def visible_games(request: HttpRequest) -> QuerySet[Game]:
    return Game.objects.all() if request.user.is_superuser else Game.objects.none()
