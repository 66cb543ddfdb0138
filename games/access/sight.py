"""The one rule for what each user of the admin may see.

A superuser sees everything. Anyone else has grants, each of one group since some time.
Administering a group grants its whole history. SIGHT_SOURCES lists what else grants, as leagues do.
"""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from django.conf import settings
from django.contrib.auth.models import User
from django.db import connection
from django.db.models import Max, Q, QuerySet
from django.http import HttpRequest
from django.utils.module_loading import import_string

from games.access.id_in import IdIn
from games.access.models import Adminship
from games.models import Game, Group, Kick, Player, Seat, Status
from games.models.game import LIVE
from games.stats.models import SeatSummary

# Games that have no summaries.
_NOT_SUMMED_UP = (*LIVE, Status.CLOSED)
_ENDED = sorted(set(Status) - set(LIVE))


class Grant(NamedTuple):
    """A group, with its live games and those that have ended `since`. None is for all."""

    group: int
    since: datetime | None = None


class Granted(NamedTuple):
    """What one source lets a user see. Games and people besides are queries of one id a row."""

    grants: Sequence[Grant] = ()
    games: Sequence[QuerySet[Any, Any]] = ()
    people: Sequence[QuerySet[Any, Any]] = ()


class InSight:
    """Grants, in a form that an index can answer and that lists few games."""

    def __init__(self, granted: Iterable[Granted]) -> None:
        sources = list(granted)
        grants = [grant for source in sources for grant in source.grants]
        self._people = [people for source in sources for people in source.people]
        # By group: every game of it with a higher id is in sight.
        self._after: dict[int, int] = {}
        self._besides: set[int] = set()
        for grant in grants:
            self._add(grant)
        for games in (games for source in sources for games in source.games):
            others = Game.objects.filter(pk__in=games).exclude(self._in_groups("pk", "group"))
            self._besides.update(others.values_list("pk", flat=True))

    def groups(self) -> QuerySet[Group]:
        return Group.objects.filter(pk__in=self._after)

    def players(self) -> QuerySet[Player]:
        seats = SeatSummary.objects.filter(self.covers("game", "group")).values("player")
        played: QuerySet[Any, Any] = seats.distinct()
        if connection.vendor == "postgresql":
            # It would read every seat, where this stops at each player's first.
            played = Player.objects.filter(pk__in=seats).values("pk")
        others = Game.objects.filter(self.covers("pk", "group"), status__in=_NOT_SUMMED_UP)
        seated = Seat.objects.filter(game__in=others).values("player")
        everyone = played.union(seated, *self._people, all=True)
        return Player.objects.filter(pk__in=everyone)

    def covers(self, game: str, group: str) -> Q:
        in_groups = self._in_groups(game, group)
        return in_groups | Q(IdIn(game, sorted(self._besides))) if self._besides else in_groups

    def _in_groups(self, game: str, group: str) -> Q:
        whole = [each for each, after in self._after.items() if not after]
        found = Q(**{f"{group}__in": whole})
        for each, after in self._after.items():
            if after:
                found |= Q(**{group: each, f"{game}__gt": after})
        return found

    def _add(self, grant: Grant) -> None:
        after = 0
        if grant.since:
            games = Game.objects.filter(group=grant.group)
            earlier = games.filter(status__in=_ENDED, finished_at__lt=grant.since)
            undated = games.filter(status__in=_ENDED, finished_at=None)
            after = max(each.aggregate(last=Max("pk"))["last"] or 0 for each in (earlier, undated))
            # Games do not end in the order in which they began.
            overlapping = games.filter(Q(status__in=LIVE) | Q(finished_at__gte=grant.since))
            self._besides.update(overlapping.filter(pk__lt=after).values_list("pk", flat=True))
        self._after[grant.group] = min(after, self._after.get(grant.group, after))


_sights: WeakKeyDictionary[HttpRequest, InSight] = WeakKeyDictionary()
_administered: WeakKeyDictionary[HttpRequest, list[int]] = WeakKeyDictionary()


def administered_groups(request: HttpRequest) -> QuerySet[Group]:
    """Those that Telegram has lately confirmed them an admin of. All, for a superuser."""
    if request.user.is_superuser:
        return Group.objects.all()
    return Group.objects.filter(pk__in=_administered_ids(request))


def administers_a_group(request: HttpRequest) -> bool:
    return request.user.is_superuser or bool(_administered_ids(request))


def visible_groups(request: HttpRequest) -> QuerySet[Group]:
    return Group.objects.all() if request.user.is_superuser else _sight(request).groups()


def visible_players(request: HttpRequest) -> QuerySet[Player]:
    return Player.objects.all() if request.user.is_superuser else _sight(request).players()


def visible_games(request: HttpRequest) -> QuerySet[Game]:
    return Game.objects.filter(within_sight(request, "pk"))


def within_sight(request: HttpRequest, game: str = "game", group: str = "group") -> Q:
    """For rows whose fields of these names lead to a game and its group. Empty for a superuser."""
    return Q() if request.user.is_superuser else _sight(request).covers(game, group)


def has_sight(user: User) -> bool:
    """Whether anything at all is theirs to see."""
    return user.is_superuser or any(map(any, _granted_to(user)))


def _sight(request: HttpRequest) -> InSight:
    # Most of a page's queries need it.
    if request not in _sights:
        user = _staff(request)
        _sights[request] = InSight(_granted_to(user) if user else ())
    return _sights[request]


def _administered_ids(request: HttpRequest) -> list[int]:
    # The sidebar alone asks many times.
    if request not in _administered:
        user = _staff(request)
        _administered[request] = list(_administered_by(user)) if user else []
    return _administered[request]


def _granted_to(user: User) -> list[Granted]:
    groups = list(_administered_by(user))
    # A seat in a lobby leaves no trace.
    kicked = Kick.objects.filter(game__group__in=groups).values("player")
    own = Granted(list(map(Grant, groups)), people=[kicked] if groups else [])
    return [own, *(import_string(source)(user) for source in settings.SIGHT_SOURCES)]


def _administered_by(user: User) -> QuerySet[Adminship, int]:
    confirmed = Adminship.objects.filter(Adminship.is_confirmed(), account__user=user)
    return confirmed.values_list("group", flat=True)


def _staff(request: HttpRequest) -> User | None:
    user = request.user
    return user if isinstance(user, User) and user.is_active and user.is_staff else None
