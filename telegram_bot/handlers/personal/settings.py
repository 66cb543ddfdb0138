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
from games.services.seating import game_settings
from telegram_bot.handlers.registry import command, on_press
from telegram_bot.handlers.requests import Answer, Command, Press, Request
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
from telegram_bot.screens.settings import (
    MOST_GROUPS,
    game_settings_screen,
    settings_screen,
    typed_settings_screen,
)

_TYPED = re.compile(
    r"(?:(time ?zone|zone|tz|night|language|replays?|open|start|(?:longest |max )?turns?|topics?)"
    r"\b[\s:=]*)?(.*)",
    re.I | re.S,
)
# By the last word of what was typed. Anything else is a zone.
_SETTINGS = {"night": "night", "language": "language", "replay": "share"}
_SETTINGS |= {"open": "openers", "start": "starters", "turn": "turn", "topic": "topics"}
_GAME_SETTINGS = ("openers", "starters", "turn", "topics")
_SWITCH = {"1": True, "on": True, "yes": True, "0": False, "off": False, "no": False}


@command("settings", gettext_lazy("Language, time zone and night"))
def settings_by_command(command: Command) -> None:
    owner = _owner(command)
    is_unrecognisable = command.user is None and not command.admins.anonymous
    typed = _TYPED.fullmatch(command.argument)
    assert typed is not None
    word = (typed[1] or "").lower().rpartition(" ")[2].removesuffix("s")
    is_night = not word and typed[2][:1].isdigit()
    setting = "night" if is_night else _SETTINGS.get(word, "zone")
    if typed[2]:
        _change(command, owner, setting, typed[2])
    with _in_language_of(owner):
        if is_unrecognisable:
            command.reply(typed_settings_screen(command.group))
        else:
            command.reply(_screen_for(owner, command.topic, of_games=setting in _GAME_SETTINGS))


@on_press("language", "zone", "night", "notify", "share", *_GAME_SETTINGS)
def change_setting(press: Press) -> str:
    owner = _owner(press)
    _change(press, owner, press.action, press.value)
    _show(press, owner, of_games=press.action in _GAME_SETTINGS)
    return _("Saved.")


@on_press("settings")
def turn_page(press: Press) -> str:
    _show(press, _owner(press), of_games=press.value == "games")
    return ""


def _owner(request: Command | Press) -> Player | Group:
    if request.is_private:
        return request.player
    if not request.is_admin:
        raise Refused(_("Only this group's admins can change its settings. Yours are in private."))
    return request.group


def _show(press: Press, owner: Player | Group, *, of_games: bool) -> None:
    with _in_language_of(owner):
        press.replace_message(_screen_for(owner, press.topic, of_games=of_games))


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


def _change(request: Request, owner: Player | Group, setting: str, typed: str) -> None:
    if setting not in _GAME_SETTINGS:
        _set(owner, setting, typed)
        return
    if isinstance(owner, Player):
        raise Refused(_("That command is for a group. Add me to one and send it there."))
    match setting:
        case "openers":
            game_settings.set_openers(owner, typed)
        case "starters":
            game_settings.set_starters(owner, typed, admin_ids=request.admins_of(owner).player_ids)
        case "turn":
            game_settings.set_longest_turn(owner, typed)
        case "topics":
            game_settings.set_game_topics(owner, typed, here=request.topic)
    _save(owner)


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
    _save(owner)
    if isinstance(owner, Player) and setting == "language":
        # Their prompts are drawn again in it.
        live_games_of(owner).touch(timezone.now())


def _save(owner: Player | Group) -> None:
    owner.save()
    if isinstance(owner, Group):
        chats.live_games(owner.chat).touch(timezone.now())


def _in_language_of(owner: Player | Group) -> translation.override:
    language = player_language(owner) if isinstance(owner, Player) else group_language(owner)
    return translation.override(language)


def _screen_for(owner: Player | Group, topic: int, *, of_games: bool) -> Screen:
    if isinstance(owner, Group):
        return game_settings_screen(owner, topic) if of_games else settings_screen(owner)
    groups = Group.objects.filter(games__in=live_games_of(owner), chat_id__lt=0).distinct()
    return settings_screen(owner, list(groups.order_by("pk")[:MOST_GROUPS]))
