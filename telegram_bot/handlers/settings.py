"""A player's own settings in private, and a group's for its admins."""

import re
from datetime import timedelta

from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.models import Group, Player
from games.preferences import parse_night, parse_zone
from games.refused import Refused
from telegram_bot import chats
from telegram_bot.languages import group_language, player_language, spoken
from telegram_bot.models import Lane
from telegram_bot.receiving.registry import command, on_press
from telegram_bot.receiving.requests import Command, Press
from telegram_bot.screens.markup import Screen
from telegram_bot.screens.settings import settings_screen

# A press is answered at once, so it relies on the list of admins that /settings looked up.
ADMIN_LIST_LIFETIME = timedelta(minutes=15)
_TYPED = re.compile(r"(?:(time ?zone|zone|tz|night|language)\b[\s:=]*)?(.*)", re.I | re.S)


@command("settings", gettext_lazy("Language, time zone and night"), order=20)
def settings_by_command(command: Command) -> None:
    if not command.is_private and not (command.admins and command.is_admin):
        raise Refused(_("Only this group's admins can change its settings. Yours are in private."))
    owner = command.player if command.is_private else command.group
    typed = _TYPED.fullmatch(command.argument)
    if typed and typed[2]:
        setting = (typed[1] or "").lower()
        is_night = setting == "night" or (not setting and typed[2][0].isdigit())
        _set(
            owner,
            "night" if is_night else "language" if setting == "language" else "zone",
            typed[2],
        )
    command.reply(_screen(owner))


@on_press("language", "zone", "night", "notify", "share")
def change_setting(press: Press) -> str:
    lately = timezone.now() - ADMIN_LIST_LIFETIME
    lane = Lane.objects.filter(pk=press.chat.id, admins_checked_at__gt=lately).first()
    if not press.is_private and (lane is None or press.user.id not in lane.admin_ids):
        raise Refused(_("These buttons work for the group's admins, shortly after /settings."))
    owner = press.player if press.is_private else press.group
    if press.action == "notify" and isinstance(owner, Player):
        owner.notify = press.yes
    elif press.action == "share" and isinstance(owner, Group):
        owner.shares_replays = press.yes
    _set(owner, press.action, press.value)
    press.replace_message(_screen(owner))
    return _("Saved.")


def _set(owner: Player | Group, setting: str, typed: str) -> None:
    if setting == "zone":
        owner.time_zone = parse_zone(typed)
    elif setting == "night":
        owner.night_starts, owner.night_ends = parse_night(typed)
    elif setting == "language":
        if not spoken(typed):
            raise Refused(_("Choose a language with the buttons of /settings."))
        owner.language = spoken(typed)
    owner.save()
    if isinstance(owner, Group):
        chats.live_games(owner.chat_id).update(changed_at=timezone.now())


def _screen(owner: Player | Group) -> Screen:
    language = player_language(owner) if isinstance(owner, Player) else group_language(owner)
    with translation.override(language):
        return settings_screen(owner)
