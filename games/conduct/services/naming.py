"""Which of a group's people a typed name means."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games.conduct.models import Ban, Report
from games.models import Group, Kick, Player, Seat, Status
from games.models.game import LIVE
from games.refused import Refused
from games.services.people.leading_names import as_typed, split_name
from games.stats.models import SeatSummary
from games.wording.names import LONGEST, inert, isolated, shortened

MOST_CHOICES = 10


def people_of(group: Group) -> QuerySet[Player]:
    """Whoever has come to its games. Anyone can make a group, so no stranger can be looked up."""
    seats = Seat.objects.filter(game__in=group.games.filter(status__in=[*LIVE, Status.CLOSED]))
    bans, reports = Ban.objects.filter(group=group), Report.objects.filter(group=group)
    met = (
        SeatSummary.objects.filter(group=group)
        .values("player")
        .distinct()
        .union(
            seats.values("player"),
            seats.exclude(volunteer=None).values("volunteer"),
            Kick.objects.filter(game__group=group).values("player"),
            bans.values("player"),
            reports.values("player"),
            reports.values("reporter"),
            all=True,
        )
    )
    still_banned = bans.in_force().values("player")
    return Player.objects.filter(Q(telegram_id__isnull=False) | Q(pk__in=still_banned), pk__in=met)


def people_named(typed: str, among: QuerySet[Player]) -> tuple[list[Player], str]:
    """All whom its first words could mean, and the rest of it. Half a word means nobody."""
    called = defaultdict[str, set[int]](set)
    for pk, name, username in among.values_list("pk", "name", "username"):
        exact = [f"#{pk}", *([f"@{username}"] if username else [])]
        loose = [name, name.partition(" ")[0], f"{name} #{pk}", username]
        # Or a name such as "#12" could pass for someone else.
        for alias in filter(None, exact if is_exact(typed) else loose):
            called[as_typed(alias)].add(pk)
    if not is_exact(typed):
        seated = Seat.objects.filter(game__status__in=LIVE, player__in=among)
        for pk, name in seated.values_list("player", "name"):
            called[as_typed(name)].add(pk)
    found, rest = split_name(typed, lambda name: sorted(called.get(name, ())))
    return list(Player.objects.filter(pk__in=found).order_by("-pk")), rest


def is_exact(typed: str) -> bool:
    """It begins with a username or a number, which a reason would not."""
    return typed.startswith(("@", "#"))


def only_one(people: Sequence[Player]) -> Player:
    if len(people) > 1:
        question = _("Which one do you mean? Use their number in place of the name.")
        raise Refused("\n".join([question, *numbered(people[:MOST_CHOICES])]))
    return people[0]


def numbered(people: Iterable[Player]) -> list[str]:
    """Plain text, which tells namesakes apart and notifies nobody."""
    return [
        " ".join(
            isolated(inert(part))
            for part in (f"#{each.pk}", _short_name(each), each.username and f"@{each.username}")
            if part
        )
        for each in people
    ]


def _short_name(player: Player) -> str:
    return _("Former player") if player.is_forgotten else shortened(player.name, 2 * LONGEST)
