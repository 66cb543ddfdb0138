from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.conduct.models import Ban
from games.conduct.services import bans
from games.conduct.services.naming import people_of
from games.conduct.services.terms import parse_terms
from games.refused import Refused
from telegram_bot.handlers.conduct.whom import person_meant, stranger_text
from telegram_bot.handlers.registry import Where, command
from telegram_bot.handlers.requests import Command
from telegram_bot.screens.conduct.bans import (
    BANS_LISTED,
    banned_screen,
    bans_screen,
    how_to_ban,
    unbanned_screen,
)


@command(
    "ban",
    gettext_lazy("Keep someone out of this group's games"),
    where=Where.GROUP,
    menu=Where.ADMINS,
)
def ban(command: Command) -> None:
    _require_admin(command)
    group = command.group
    player, rest = person_meant(
        command, people_of(group), usage=how_to_ban(), unknown=stranger_text()
    )
    length, reason = parse_terms(rest)
    is_admin = command.admins.includes(player.telegram_id or 0)
    done = bans.ban(group, player, command, is_admin=is_admin, length=length, reason=reason)
    command.reply(banned_screen(done.ban, is_change=done.is_change, keeps_seat=done.keeps_seat))


@command("unban", gettext_lazy("Lift a ban or a kick"), where=Where.GROUP, menu=Where.ADMINS)
def unban(command: Command) -> None:
    _require_admin(command)
    player, _rest = person_meant(
        command,
        bans.kept_out_of(command.group),
        usage=_("To lift a ban, send /unban and a name or number."),
        unknown=_("They are not banned here. /bans lists who is."),
    )
    kick_stays = bans.lift(command.group, player, command)
    command.reply(unbanned_screen(player, bans.kick_stays_text() if kick_stays else ""))


@command("bans", gettext_lazy("List who is banned"), where=Where.GROUP, menu=Where.ADMINS)
def list_bans(command: Command) -> None:
    _require_admin(command)
    in_force = Ban.objects.in_force().filter(group=command.group)
    newest = in_force.select_related("player").order_by("-at", "-pk")[:BANS_LISTED]
    command.reply(bans_screen(list(newest), in_force.count()))


def _require_admin(command: Command) -> None:
    if not command.is_admin:
        raise Refused(_("That is for the group's admins. /report tells them of someone."))
