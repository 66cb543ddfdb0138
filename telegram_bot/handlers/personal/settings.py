"""A player's own settings in private, and a group's for its admins."""

import re

from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from games.facts.gathering import game_facts
from games.models import Group, Player
from games.refused import Refused
from games.services.actions import turns
from games.services.actions.checks import unknown_button
from games.services.people.players import live_games_of
from games.services.people.preferences import set_night, set_zone
from telegram_bot.handlers.registry import command, on_press
from telegram_bot.handlers.requests import Answer, Command, Press
from telegram_bot.outbox import chats
from telegram_bot.outbox.messages.game.private import send_roles
from telegram_bot.screens.languages import (
    AS_TELEGRAM,
    group_language,
    in_languages,
    player_language,
    spoken,
)
from telegram_bot.screens.markup import Screen
from telegram_bot.screens.seat.secrets import role_popup
from telegram_bot.screens.settings import MOST_GROUPS, settings_screen, typed_settings_screen

_TYPED = re.compile(r"(?:(time ?zone|zone|tz|night|language|replays?)\b[\s:=]*)?(.*)", re.I | re.S)
_SETTINGS = {"night": "night", "language": "language", "replay": "share", "replays": "share"}
_SWITCH = {"1": True, "on": True, "yes": True, "0": False, "off": False, "no": False}


@command("settings", gettext_lazy("Language, time zone and night"))
def settings_by_command(command: Command) -> None:
    if not command.is_private and not command.is_admin:
        raise Refused(_("Only this group's admins can change its settings. Yours are in private."))
    is_unrecognisable = command.user is None and not command.admins.anonymous
    owner = command.player if command.is_private else command.group
    typed = _TYPED.fullmatch(command.argument)
    if typed and typed[2]:
        word = (typed[1] or "").lower()
        is_night = not word and typed[2][0].isdigit()
        _set(owner, "night" if is_night else _SETTINGS.get(word, "zone"), typed[2])
    with _in_language_of(owner):
        if is_unrecognisable:
            command.reply(typed_settings_screen(command.group))
        else:
            command.reply(_screen_for(owner))


@on_press("language", "zone", "night", "notify", "share")
def change_setting(press: Press) -> str:
    if not press.is_private and not press.is_admin:
        raise Refused(_("Only this group's admins can change its settings. Yours are in private."))
    owner = press.player if press.is_private else press.group
    _set(owner, press.action, press.value)
    with _in_language_of(owner):
        press.replace_message(_screen_for(owner))
    return _("Saved.")


@on_press("speak", most=3)
def take_language(press: Press) -> Answer:
    """The offer of a group's language. They get their role again in it, where they pressed."""
    loaded, before = press.named_game, press.language()
    player = press.seated_player or press.player
    _set(player, "language", press.value)
    if loaded and loaded.is_playing and press.seated_player:
        if press.is_private or player.reachable:
            send_roles(player, only=loaded.game)
        if not press.is_private:
            view = turns.look(loaded, player, press.seen)
            with _in_language_of(player):
                return Answer(role_popup(view, game_facts(loaded)), alert=True)
    saved = gettext_noop("Saved. /settings changes it.")
    return Answer(in_languages(saved, player.language or before, before))


def _set(owner: Player | Group, setting: str, typed: str) -> None:
    switch = _SWITCH.get(typed.lower())
    match setting, owner:
        case "zone", _owner:
            set_zone(owner, typed)
        case "night", _owner:
            set_night(owner, typed)
        case "language", Player() if typed == AS_TELEGRAM:
            owner.language = ""
        case "language", _owner:
            if not spoken(typed):
                raise Refused(_("Choose a language with the buttons of /settings."))
            owner.language = spoken(typed)
        case "notify", Player() as player if switch is not None:
            player.notify = switch
        case "share", Group() as group if switch is not None:
            group.shares_replays = switch
        case "share", _owner:
            raise Refused(_("In a group, send /settings replays on or /settings replays off."))
        case _:
            raise unknown_button()
    owner.save()
    if isinstance(owner, Group):
        chats.live_games(owner.chat).touch(timezone.now())
    elif setting == "language":
        # Their prompts are drawn again in it.
        live_games_of(owner).touch(timezone.now())


def _in_language_of(owner: Player | Group) -> translation.override:
    language = player_language(owner) if isinstance(owner, Player) else group_language(owner)
    return translation.override(language)


def _screen_for(owner: Player | Group) -> Screen:
    if isinstance(owner, Group):
        return settings_screen(owner)
    groups = Group.objects.filter(games__in=live_games_of(owner), chat_id__lt=0).distinct()
    return settings_screen(owner, list(groups.order_by("pk")[:MOST_GROUPS]))
