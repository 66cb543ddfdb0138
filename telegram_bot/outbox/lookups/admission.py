"""Keeping the banned, the muted and outsiders from getting a role."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import transaction
from django.utils.translation import gettext as _

from games.models import Group, Player
from games.models.loaded_game import LoadedGame
from games.refused import Refused
from games.services.seating import lobby, substitutes
from games.waiting import requests
from telegram_bot.client import identity
from telegram_bot.outbox import chats
from telegram_bot.outbox.lookups.findings import Findings, NeedsMembers
from telegram_bot.outbox.lookups.members import ChatStanding

# Whose command or press is running. None in a sweep or a page, which cannot wait for Telegram.
_running: ContextVar[tuple[int | None, Findings] | None] = ContextVar("running", default=None)


@contextmanager
def going_by(findings: Findings, sender_id: int | None) -> Iterator[None]:
    """Within this, whatever seats someone raises NeedsMembers unless they have been looked up."""
    token = _running.set((sender_id, findings))
    try:
        yield
    finally:
        _running.reset(token)


def require_welcome(loaded: LoadedGame, player: Player) -> None:
    """Whoever holds a role plays on by buttons, or an opponent could gain by muting them."""
    own_seat = loaded.seat_of(player) if loaded.is_playing else None
    if own_seat and own_seat.is_welcome_in_private:
        return
    sender_id, _findings = _running.get() or (None, None)
    is_volunteer = any(seat.volunteer_id == player.pk for seat in loaded.seats)
    if player.telegram_id != sender_id and not is_volunteer:
        # They are moving up from a waiting list. They were asked about then, and are at the deal.
        return
    members_only = _("Only members of this group can play.")
    match _standings(loaded, [player]).get(player.telegram_id or 0):
        case ChatStanding.OUTSIDE:
            raise Refused(members_only)
        case ChatStanding.UNSEEN:
            hint = _("An anonymous admin? Send %(command)s in the group once, then try again.")
            raise Refused(f"{members_only} " + hint % {"command": f"/join@{identity.username}"})
        case ChatStanding.MUTED if not own_seat and not _is_drawn(loaded, player):
            raise Refused(_("You cannot play while you are muted in this group."))


def _is_drawn(loaded: LoadedGame, player: Player) -> bool:
    """For a league table. Whoever muted them may be a rival, and it would cost them the round."""
    return player.pk in loaded.game.reserved_for


def look_at_table(loaded: LoadedGame) -> None:
    """A lobby can be days old, and only a bot that is an admin hears of every change.

    Whoever is not welcome has lost their seat by the time that the handler is run again.
    """
    _standings(loaded, [seat.player for seat in loaded.people])


def _standings(loaded: LoadedGame, needed: Sequence[Player]) -> dict[int, ChatStanding]:
    (_sender_id, findings), group = _running.get() or (None, None), loaded.game.group
    if findings is None or group is None or group.is_private:
        return {}
    known = findings.standings_in(group.chat)
    ids = (player.telegram_id for player in needed)
    if unknown := [user_id for user_id in ids if user_id and user_id not in known]:
        raise NeedsMembers(group.chat, unknown)
    return known


@transaction.atomic
def note_members(findings: Findings, chat_id: int, said: dict[int, ChatStanding]) -> Findings:
    """Every answer about a member arrives here, before the handler that asked is run again."""
    if set(said.values()) - {ChatStanding.WELCOME}:
        has_some = Group.objects.filter(chat_id=chat_id, has_anonymous_admins=True).exists()
        said = {user: each.in_group(has_anonymous_admins=has_some) for user, each in said.items()}
    for user_id, standing in said.items():
        if standing is not ChatStanding.WELCOME:
            turn_away(chat_id, user_id, is_only_muted=standing is ChatStanding.MUTED)
    return findings.with_members(chat_id, said)


def turn_away(chat_id: int, user_id: int, *, is_only_muted: bool) -> None:
    """From every seat whose role they do not have yet, and from any waiting list."""
    requests.take_off_list(requests.of_member(chat_id, user_id))
    for loaded in chats.games_of_member(chat_id, user_id):
        substitutes.withdraw_volunteer(loaded, user_id)
        seat = None if loaded.is_playing else loaded.seat_of_user(user_id)
        if seat and not (is_only_muted and _is_drawn(loaded, seat.player)):
            lobby.leave(loaded, seat)
        loaded.save()
