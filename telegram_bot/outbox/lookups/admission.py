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
from telegram_bot.client import identity
from telegram_bot.outbox import chats
from telegram_bot.outbox.lookups.findings import Findings, NeedsMembers
from telegram_bot.outbox.lookups.members import Standing

# None in a sweep or a page, which cannot wait for Telegram.
_findings: ContextVar[Findings | None] = ContextVar("findings", default=None)


@contextmanager
def going_by(findings: Findings) -> Iterator[None]:
    """Within this, whatever seats someone raises NeedsMembers unless they have been looked up."""
    token = _findings.set(findings)
    try:
        yield
    finally:
        _findings.reset(token)


def require_welcome(loaded: LoadedGame, player: Player) -> None:
    """Whoever holds a role plays on by buttons, or an opponent could gain by muting them."""
    own_seat = loaded.seat_of(player) if loaded.is_playing else None
    if own_seat and own_seat.is_welcome_in_private:
        return
    members_only = _("Only members of this group can play.")
    match _standings(loaded, [player]).get(player.telegram_id or 0):
        case Standing.OUTSIDE:
            raise Refused(members_only)
        case Standing.UNSEEN:
            hint = _("An anonymous admin? Send %(command)s in the group once, then try again.")
            raise Refused(f"{members_only} " + hint % {"command": f"/join@{identity.username}"})
        case Standing.MUTED if not own_seat:
            raise Refused(_("You cannot play while you are muted in this group."))


def require_all_welcome(loaded: LoadedGame) -> None:
    """A lobby can be days old, and only a bot that is an admin hears of every change."""
    standings = _standings(loaded, [seat.player for seat in loaded.people])
    if set(standings.values()) - {Standing.WELCOME}:
        raise Refused(_("Someone muted or out of the group has lost their seat. Try again now."))


def _standings(loaded: LoadedGame, needed: Sequence[Player]) -> dict[int, Standing]:
    """Of everyone who has been looked up, those who have just been turned away too."""
    findings, group = _findings.get(), loaded.game.group
    if findings is None or group is None or group.is_private:
        return {}
    known = findings.standings_in(group.chat)
    ids = (player.telegram_id for player in needed)
    if unknown := [user_id for user_id in ids if user_id and user_id not in known]:
        raise NeedsMembers(group.chat, unknown)
    return known


@transaction.atomic
def note_members(findings: Findings, chat_id: int, said: dict[int, Standing]) -> Findings:
    """Every answer about a member arrives here, before the handler that asked is run again."""
    unseen = [user_id for user_id, standing in said.items() if standing is Standing.UNSEEN]
    if unseen and Group.objects.filter(chat_id=chat_id, has_anonymous_admins=True).exists():
        said = said | dict.fromkeys(unseen, Standing.WELCOME)
    for user_id, standing in said.items():
        if standing is not Standing.WELCOME:
            turn_away(chat_id, user_id)
    return findings.with_members(chat_id, said)


def turn_away(chat_id: int, user_id: int) -> None:
    """From every seat whose role they do not have yet."""
    for loaded in chats.games_of_member(chat_id, user_id):
        substitutes.withdraw_volunteer(loaded, user_id)
        if not loaded.is_playing and (seat := loaded.seat_of_user(user_id)):
            lobby.leave(loaded, seat)
        loaded.save()
