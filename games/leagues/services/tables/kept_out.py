"""Whom a group's admins keep from a round's online tables. That must cost the others nothing."""

from collections.abc import Sequence

from django.db.models import Exists, OuterRef, Q

from games.conduct.models import Ban
from games.conduct.services.bans import banned_among
from games.leagues.models import CheckIn
from games.models import Group, Kick, Player


def banned_in_all(homes: Sequence[Group], players: Sequence[Player]) -> set[int]:
    banned = [banned_among(home, players) for home in homes]
    return set.intersection(*banned) if banned else set()


def is_kept_out() -> Q:
    """Of a check-in that has a table. As in `bans.require_not_banned`, no rival's ban counts."""
    is_by_a_rival = Exists(
        CheckIn.objects.filter(table=OuterRef(OuterRef("table")), player=OuterRef("by"))
    )
    bans = Ban.objects.in_force().filter(
        ~is_by_a_rival, by__isnull=False, group=OuterRef("table__group"), player=OuterRef("player")
    )
    kicks = Kick.objects.filter(holds=True, game=OuterRef("table__game"), player=OuterRef("player"))
    return Q(Exists(bans)) | Q(Exists(kicks))
