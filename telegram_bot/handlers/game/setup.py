"""The host's choices in Setup."""

from django.utils.translation import gettext as _

from games.services.actions import setup
from games.services.actions.checks import unknown_button
from games.wording.options import OPTION_TEXTS
from telegram_bot.handlers.registry import on_press
from telegram_bot.handlers.requests import Answer, Press
from telegram_bot.models import Priority, ToldSoFar
from telegram_bot.outbox.chats import place_of
from telegram_bot.outbox.messages.game.steps import Refresh
from telegram_bot.outbox.queuing import queue
from telegram_bot.screens.lobby import deck_lines, pace_text
from telegram_bot.screens.setup import PAGES


@on_press("page", most=10)
def turn_page(press: Press) -> str:
    game = press.loaded.game
    if press.value:
        setup.require_may_open(press.loaded, press.player, press.seen)
    else:
        setup.require_may_close(press.loaded, press.player, press.seen)
    if press.value not in PAGES:
        raise unknown_button()
    ToldSoFar.objects.update_or_create(game=game, defaults={"page": press.value})
    # The host is waiting for this one, so it does not wait for a quiet moment.
    queue([Refresh(game.pk, turns_page=True).to(place_of(game)[0], Priority.REPLY)])
    return _deck_answer(press).text if press.value else _("The setup is saved.")


@on_press("preset")
def choose_preset(press: Press) -> Answer:
    setup.choose_preset(press.loaded, press.player, press.seen, press.value)
    return _deck_answer(press)


@on_press("add_role", "drop_role")
def choose_role(press: Press) -> Answer:
    wanted = press.action == "add_role"
    setup.choose_role(press.loaded, press.player, press.seen, press.value, wanted=wanted)
    return _deck_answer(press)


@on_press("rule_on", "rule_off")
def choose_option(press: Press) -> Answer:
    wanted = press.action == "rule_on"
    setup.choose_option(press.loaded, press.player, press.seen, press.number, wanted=wanted)
    _field, _value, name, rule = OPTION_TEXTS[press.number]
    if wanted:
        return Answer(f"{name}: {rule}", alert=True)
    return Answer(_("Off: %(option)s") % {"option": name})


@on_press("pace")
def choose_pace(press: Press) -> str:
    setup.choose_pace(press.loaded, press.player, press.seen, press.number)
    return pace_text(press.loaded.setup)


def _deck_answer(press: Press) -> Answer:
    lines = deck_lines(len(press.loaded.seats), press.loaded.setup)
    # The lobby shows the deck; the answer has room for it or for what is wrong with it.
    return Answer(lines[-1], alert=lines[-1].startswith("⚠"))
