"""The host's choices in Setup."""

from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.models.setup import LIVE_PACE
from games.rules.deal import PRESETS, Options, in_table_order
from games.rules.roles import ROLES, SPECIAL_ROLES
from games.services.seating import lobby
from games.wording.durations import LONGEST_TURN, SHORTEST_TURN
from games.wording.options import OPTION_TEXTS
from telegram_bot.handlers.registry import on_press
from telegram_bot.handlers.requests import Answer, Press, unknown_button
from telegram_bot.models import Priority, Telling
from telegram_bot.outbox.chats import place_of
from telegram_bot.outbox.queuing import delivery, queue
from telegram_bot.screens.lobby import deck_lines, pace_text
from telegram_bot.screens.setup import PAGES, chosen_roles


@on_press("page", most=10)
def turn_page(press: Press) -> str:
    game = press.loaded.game
    # Anyone at the table may close a Setup that the host has left open.
    if press.value or press.loaded.is_playing or not press.loaded.seat_of(press.player):
        lobby.require_host(press.loaded, press.player)
    if press.value not in PAGES:
        raise unknown_button()
    Telling.objects.update_or_create(game=game, defaults={"page": press.value})
    # The host is waiting for this one, so it does not wait for a quiet moment.
    key = f"{game.pk}:page"
    queue([delivery("edit", place_of(game)[0], Priority.REPLY, key=key, game=game.pk)])
    return _deck_answer(press).text if press.value else _("The setup is saved.")


@on_press("preset")
def choose_preset(press: Press) -> Answer:
    if press.value not in PRESETS:
        raise unknown_button()
    _change(press, roles=PRESETS[press.value])
    return _deck_answer(press)


@on_press("add_role", "drop_role")
def choose_role(press: Press) -> Answer:
    if press.value not in SPECIAL_ROLES:
        raise unknown_button()
    cards = [press.value, *filter(None, [ROLES[press.value].partner])]
    others = [key for key in chosen_roles(press.loaded) if key not in cards]
    _change(press, roles=in_table_order(others + cards if press.action == "add_role" else others))
    return _deck_answer(press)


@on_press("rule_on", "rule_off")
def choose_rule(press: Press) -> Answer:
    if press.number >= len(OPTION_TEXTS):
        raise unknown_button()
    field, value, name, rule = OPTION_TEXTS[press.number]
    options = press.loaded.setup.options
    if press.action == "rule_on":
        _change(press, options=replace(options, **{field: value}))
        return Answer(f"{name}: {rule}", alert=True)
    if getattr(options, field) == value:
        options = replace(options, **{field: getattr(Options(), field)})
    _change(press, options=options)
    return Answer(_("Off: %(option)s") % {"option": name})


@on_press("pace")
def choose_pace(press: Press) -> str:
    if press.number != LIVE_PACE and not SHORTEST_TURN <= press.number <= LONGEST_TURN:
        raise unknown_button()
    _change(press, turn_seconds=press.number)
    return pace_text(press.loaded.setup)


def _change(press: Press, **changes: object) -> None:
    lobby.change_setup(press.loaded, by=press.player, setup=replace(press.loaded.setup, **changes))


def _deck_answer(press: Press) -> Answer:
    lines = deck_lines(len(press.loaded.seats), press.loaded.setup)
    # The lobby shows the deck; the answer has room for it or for what is wrong with it.
    return Answer(lines[-1], alert=lines[-1].startswith("⚠"))
