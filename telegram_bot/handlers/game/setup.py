"""The host's choices in Setup."""

from django.utils.translation import gettext as _

from games.facts.gathering import game_facts
from games.models import Game, Status
from games.models.loaded_game import LoadedGame
from games.services.actions import setup
from games.services.actions.checks import unknown_button
from games.services.seating.lobby import computers_in
from games.wording.options import OPTION_TEXTS, replacing_line
from games.wording.roles import role_name
from telegram_bot.client import identity
from telegram_bot.handlers import throttle
from telegram_bot.handlers.registry import on_press, on_start_link
from telegram_bot.handlers.requests import Answer, Command, Press
from telegram_bot.models import Priority
from telegram_bot.outbox.messages.setup import (
    close_in_private,
    may_reach,
    refresh_lobby,
    show_in_lobby,
    show_in_private,
    told_of,
)
from telegram_bot.screens.markup import POPUP_LENGTH, telegram_length
from telegram_bot.screens.setup import PAGES, deck_lines, level_text, pace_text


@on_press("page")
def turn_page(press: Press) -> Answer:
    loaded, host, page = press.loaded, press.player, press.value
    if page not in PAGES:
        raise unknown_button()
    if not page:
        return _done(press)
    setup.open_page(loaded, host, press.seen)
    if _is_private_setup(press):
        show_in_private(loaded, host, page, press.message_id)
        # The page comes at once, and a toast would cover it.
        return Answer("")
    if loaded.is_solo or told_of(loaded).page or not may_reach(host):
        show_in_lobby(loaded, page)
        return Answer(_deck_answer(press).text)
    show_in_private(loaded, host, page)
    # Someone who has never written to the bot is likely to get it here after all.
    link = identity.start_link(f"setup-{loaded.game.pk}") if host.reachable else None
    return Answer(_("Setup opens in our private chat, or here if I cannot write to you."), url=link)


@on_start_link("setup")
def follow_link(command: Command, game_id: str) -> None:
    """Setup is here already, unless the bot was blocked until now."""
    hosted = Game.objects.filter(host=command.player, status=Status.LOBBY, group__is_private=False)
    ids = [pk for pk in hosted.values_list("pk", flat=True) if str(pk) == game_id]
    if not (lobbies := LoadedGame.lock_all(hosted.filter(pk__in=ids))):
        raise unknown_button()
    (loaded,) = lobbies
    opened = told_of(loaded).open_setup
    if opened is None or opened.player_id != command.player.pk:
        show_in_private(loaded, command.player, "decks")
        loaded.save()


def _done(press: Press) -> Answer:
    loaded = press.loaded
    setup.close(loaded, press.player, press.seen)
    if _is_private_setup(press):
        close_in_private(loaded, press.player, press.message_id)
        if loaded.is_host(press.player):
            refresh_lobby(loaded)
    elif told_of(loaded).page:
        # Start game must come back however much has been spent, but not on demand for ever.
        is_urgent = throttle.allows(press.chat.id, press.chat.id, "done", 1)
        show_in_lobby(loaded, "", Priority.STEP if is_urgent else Priority.LOBBY)
    else:
        # The keyboard is out of date, and the edit that was to mend it may have been lost.
        loaded.touch()
    return Answer(_("The setup is saved."))


@on_press("preset")
def choose_preset(press: Press) -> Answer:
    setup.choose_preset(press.loaded, press.player, press.seen, press.value)
    _show_change(press)
    return _deck_answer(press)


# The last two, here and below, are on keyboards that release 0.1.0 left in chats.
@on_press("toggle_role", "add_role", "drop_role")
def toggle_role(press: Press) -> Answer:
    is_in = setup.toggle_role(press.loaded, press.player, press.seen, press.value)
    _show_change(press)
    deck = _deck_answer(press)
    return Answer(f"{_switched(role_name(press.value), is_in)}\n{deck.text}", deck.alert)


@on_press("toggle_rule", "rule_on", "rule_off")
def toggle_option(press: Press) -> Answer:
    before = press.loaded.setup
    is_on = setup.toggle_option(press.loaded, press.player, press.seen, press.number)
    _show_change(press)
    _field, _value, name, rule = OPTION_TEXTS[press.number]
    size = game_facts(press.loaded).size
    known = deck_lines(size, before)
    warnings = [line for line in deck_lines(size, press.loaded.setup) if line not in known]
    about = [replacing_line(before.options, press.number), *warnings, str(rule) * is_on]
    text = _switched(str(name), is_on)
    # The rule comes last, and gives way: /rules has it too.
    for line in filter(None, about):
        if telegram_length(longer := f"{text}\n{line}") <= POPUP_LENGTH:
            text = longer
    return Answer(text, alert=is_on or bool(warnings))


@on_press("pace")
def choose_pace(press: Press) -> str:
    """Not a toggle: a button that says Live must never make the game slow."""
    setup.choose_pace(press.loaded, press.player, press.seen, press.number)
    _show_change(press)
    return pace_text(press.loaded.setup)


@on_press("add_computer", "drop_computer", "computers")
def change_computers(press: Press) -> str:
    loaded = press.loaded
    if press.action == "computers":
        # A button of release 0.1.0 names the number that it wants.
        setup.choose_computers(loaded, press.player, press.seen, press.number)
    else:
        more = 1 if press.action == "add_computer" else -1
        setup.add_computers(loaded, press.player, press.seen, more)
    _show_change(press)
    counts = {"computers": len(computers_in(loaded)), "count": len(loaded.seats)}
    return _("Computer players: %(computers)d. Players in all: %(count)d.") % counts


@on_press("level")
def choose_level(press: Press) -> str:
    setup.choose_level(press.loaded, press.player, press.seen, press.value)
    _show_change(press)
    return level_text(press.loaded.setup)


def _is_private_setup(press: Press) -> bool:
    return press.is_private and not press.loaded.is_solo


def _show_change(press: Press) -> None:
    """A private Setup follows every change by itself, and its lobby can wait."""
    if not _is_private_setup(press):
        refresh_lobby(press.loaded)


def _switched(name: str, is_on: bool) -> str:
    return (_("On: %(option)s") if is_on else _("Off: %(option)s")) % {"option": name}


def _deck_answer(press: Press) -> Answer:
    lines = deck_lines(game_facts(press.loaded).size, press.loaded.setup)
    # The lobby shows the deck; the answer has room for it or for what is wrong with it.
    return Answer(lines[-1], alert=lines[-1].startswith("⚠"))
