"""Banning someone from a group's games. The caller has checked that one of its admins asks."""

from collections.abc import Iterable
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from games.conduct.models import Ban, BanQuerySet
from games.conduct.services.terms import reason_text, time_left_text
from games.models import Group, Kick, Player
from games.models.game import LIVE
from games.models.loaded_game import LoadedGame
from games.refused import Refused
from games.services import hooks
from games.services.actions.checks import Asker, may_be_opponent
from games.services.seating import removals, substitutes
from games.wording.names import inert

BANS_A_DAY = 200


class Banned(NamedTuple):
    ban: Ban
    # They were banned already, on other terms.
    is_change: bool
    # In a game in which the admin may be their opponent.
    keeps_seat: bool


class BanChanged(Refused):
    """It is not as the page showed it. Two admins often answer one report."""

    def __init__(self, standing: Ban | None) -> None:
        super().__init__()
        self.standing = standing


@transaction.atomic
def ban(
    group: Group,
    player: Player,
    asker: Asker,
    *,
    is_admin: bool,
    length: timedelta | None,
    reason: str = "",
    staff: str = "",
    seen: str | None = None,
) -> Banned:
    """`is_admin` is about the one to be banned. `seen` is a ban's version, or empty for none."""
    by, now, reason = asker.player_if_known, timezone.now(), removals.as_reason(reason)
    if player == by:
        raise Refused(_("You cannot ban yourself."))
    if is_admin:
        raise Refused(_("An admin of the group cannot be banned."))
    games = _lock_games(group)
    is_erased = Player.objects.select_for_update(no_key=True).get(pk=player.pk).is_forgotten
    standing = _as_seen(group, player, seen)
    today = Ban.objects.filter(group=group, at__gt=now - timedelta(days=1))
    if not standing and today.count() >= BANS_A_DAY:
        raise Refused(_("A group can ban %(most)d people a day at most.") % {"most": BANS_A_DAY})
    made = standing or Ban(group=group)
    made.player, made.by, made.staff = player, by, staff
    made.at, made.until = now, now + length if length else None
    if not is_erased:
        made.id_hash, made.reason = "", reason or made.reason
    elif player.telegram_id:
        # It was done while this waited for its locks.
        made.id_hash = _hashed(player.telegram_id)
    made.save()
    for each in hooks.installed():
        each.banned(group, player)
    kept = [_unseat(loaded, made, asker) for loaded in games]
    return Banned(made, is_change=standing is not None, keeps_seat=any(kept))


def _as_seen(group: Group, player: Player, seen: str | None) -> Ban | None:
    standing = bans_on(group, player).first()
    if seen not in (None, standing.version if standing else ""):
        raise BanChanged(standing)
    return standing


def _lock_games(group: Group) -> list[LoadedGame]:
    """Games come first, as in a press. The group's lock waits for a lobby that is being opened."""
    live = group.games.filter(status__in=LIVE).order_by("pk")
    list(live.select_for_update(no_key=True).values_list("pk"))
    Group.objects.select_for_update(no_key=True).get(pk=group.pk)
    return LoadedGame.lock_all(live)


def _unseat(loaded: LoadedGame, ban: Ban, asker: Asker) -> bool:
    """Returns whether they keep a seat."""
    seat = loaded.seat_of(ban.player)
    if seat is None:
        if ban.player.telegram_id and substitutes.withdraw_volunteer(
            loaded, ban.player.telegram_id
        ):
            loaded.save()
        return False
    if seat.is_barred:
        return False
    if may_be_opponent(loaded, asker):
        return True
    # The ban keeps them out of a lobby for as long as it lasts, and no longer.
    holds = loaded.is_playing
    removals.kick(loaded, seat, by=ban.by, impartial=holds, reason=ban.reason, staff=ban.staff)
    loaded.save()
    return False


@transaction.atomic
def lift(
    group: Group, player: Player, asker: Asker, *, staff: str = "", seen: str | None = None
) -> bool:
    """Also their kicks from its live games. Returns whether one of those stays."""
    games = _lock_games(group)
    _as_seen(group, player, seen)
    lifted = bans_on(group, player).update(
        lifted_at=timezone.now(), lifted_by=asker.player_if_known, lifted_by_staff=staff, id_hash=""
    )
    staying = [loaded for loaded in games if _kick_stays(loaded, player, asker)]
    pardoned = [each for each in games if each not in staying and removals.pardon(each, player)]
    for loaded in pardoned:
        loaded.touch()
        loaded.save()
    if not (lifted or pardoned):
        not_banned = _("They are not banned here. /bans lists who is.")
        raise Refused(kick_stays_text() if staying else not_banned)
    return bool(staying)


def _kick_stays(loaded: LoadedGame, player: Player, asker: Asker) -> bool:
    """Or an admin could bring back an ally, or come back themselves."""
    seat = loaded.seat_of(player)
    return seat is not None and seat.is_barred and may_be_opponent(loaded, asker)


def kick_stays_text() -> str:
    return _("Only an admin who is not playing can let them back into the game that is on.")


def bans_on(group: Group, player: Player) -> BanQuerySet:
    """In force, including one from before they were forgotten."""
    theirs = Q(player=player)
    if player.telegram_id:
        theirs |= Q(id_hash=_hashed(player.telegram_id))
    return Ban.objects.in_force().filter(theirs, group=group)


def banned_among(group: Group, players: Iterable[Player]) -> set[int]:
    """As `bans_on`, for many at once."""
    bans = dict(Ban.objects.in_force().filter(group=group).values_list("player", "id_hash"))
    hashes = set(filter(None, bans.values()))
    return {
        each.pk
        for each in players
        if each.pk in bans or (hashes and _hashed(each.telegram_id or 0) in hashes)
    }


def kept_out_of(group: Group) -> QuerySet[Player]:
    kicks = Kick.objects.filter(holds=True, game__group=group, game__status__in=LIVE)
    return Player.objects.filter(
        pk__in=Ban.objects.in_force()
        .filter(group=group)
        .values("player")
        .union(kicks.values("player"))
    )


def require_not_banned(loaded: LoadedGame, player: Player) -> None:
    group = loaded.game.group
    # A seat that they still hold is one that the ban had to leave them.
    if group is None or loaded.is_solo or loaded.seat_of(player):
        return
    ban = bans_on(group, player).first()
    if ban and not _is_by_a_rival(ban, player, loaded.game.reserved_for):
        raise Refused(_banned_text(ban))


def _is_by_a_rival(ban: Ban, player: Player, reserved_for: list[int]) -> bool:
    """Or may be. Keeping someone from their league table would cost them the round."""
    return player.pk in reserved_for and ban.by_id in (None, *reserved_for)


def _banned_text(ban: Ban) -> str:
    text = _("You are banned from this group's games until an admin lifts the ban.")
    if ban.until:
        text = _("You are banned from this group's games. Time left: %(length)s.") % {
            "length": time_left_text(ban.until)
        }
    return f"{text} {reason_text(inert(ban.reason))}".strip()


def forget_in_bans(player: Player) -> None:
    """A reason may say who they are, or who wrote it."""
    if player.telegram_id:
        Ban.objects.in_force().filter(player=player).update(id_hash=_hashed(player.telegram_id))
    Ban.objects.filter(Q(player=player) | Q(by=player)).update(reason="")


def forget_spent_hashes() -> None:
    spent = Ban.objects.filter(id_hash__gt="", until__lte=timezone.now())
    # Look before taking SQLite's write lock.
    if spent.exists():
        spent.update(id_hash="")


def _hashed(telegram_id: int) -> str:
    return salted_hmac("bans", str(telegram_id), algorithm="sha256").hexdigest()
