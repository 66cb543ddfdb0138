"""Claiming a role, which takes /claim, and announcing what a check showed."""

from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.facts.gathering import game_facts, seat_names
from games.models.loaded_game import LoadedGame
from games.refused import Refused
from games.rules.claims import HeardClaim
from games.rules.roles import Side
from games.services.actions import claims
from games.services.actions.checks import Seen, seat_in_play, unknown_button
from games.wording.claims.lines import claim_line
from games.wording.claims.typed import typed_role
from games.wording.names import Naming
from telegram_bot.handlers.registry import command, on_press
from telegram_bot.handlers.requests import Command, Press, Request
from telegram_bot.outbox.messages.claims import note_claim_told
from telegram_bot.screens.claims import claim_menu_screen, claim_news_screen
from telegram_bot.screens.markup import Screen, fit_popup
from telegram_bot.screens.seat.where import where_line

_SIDES = {"": None, **{side.value: side for side in Side}}


@command("claim", gettext_lazy("Tell everyone a role, truly or not"), any_game=True)
def claim(command: Command) -> None:
    loaded = command.loaded
    seat = seat_in_play(loaded, command.player, Seen.now(loaded))
    role = typed_role(command.argument, loaded.board.deck)
    # What is typed in private may be meant as a secret, so there it takes a press.
    if role and not command.is_private:
        heard = claims.claim_role(loaded, command.player, Seen.now(loaded), role)
        command.reply(_telling(command, loaded, heard))
        return
    game = game_facts(loaded)
    notes = [
        where_line(game) if command.is_private else "",
        _("That role is not in this game.") if command.argument and not role else "",
    ]
    assert seat.position is not None
    command.reply(claim_menu_screen(loaded.board, game, seat.position, only=role, notes=notes))


@on_press("claim")
def claim_role(press: Press) -> str:
    loaded, player = press.loaded, press.seated_player
    seat, role = _decoded(press)
    # Nobody is led to own up by a menu that someone else asked for.
    if seat != seat_in_play(loaded, player, press.seen).position:
        raise Refused(_("Those buttons are another player's. Send /claim for your own."))
    heard = claims.claim_role(loaded, player, press.seen, role or None)
    _close_menu(press, heard)
    return _answer(loaded, heard)


@on_press("announce", "claim_check")
def announce(press: Press) -> str:
    check, words = _decoded(press)
    side, _dash, role = words.partition("-")
    if side not in _SIDES:
        raise unknown_button()
    heard = claims.announce(
        press.loaded, press.seated_player, press.seen, check, _SIDES[side], role or None
    )
    if press.action == "claim_check":
        _close_menu(press, heard)
    return _answer(press.loaded, heard)


def _decoded(press: Press) -> tuple[int, str]:
    number, dash, word = press.value.partition("-")
    if not (dash and number.isdigit()):
        raise unknown_button()
    return int(number), word


def _close_menu(press: Press, heard: HeardClaim) -> None:
    """Data can be sent from any message, and must not overwrite a step or a result."""
    if press.is_of_a_real_button:
        press.replace_message(_telling(press, press.loaded, heard))


def _telling(request: Request, loaded: LoadedGame, heard: HeardClaim) -> Screen:
    game = game_facts(loaded)
    if request.is_private:
        return claim_news_screen([heard], game, notes=[where_line(game)])
    note_claim_told(loaded, heard.claim)
    with translation.override(loaded.group_language):
        return claim_news_screen([heard], game)


def _answer(loaded: LoadedGame, heard: HeardClaim) -> str:
    def write(names: Naming) -> str:
        line = claim_line(heard, names([heard.claim.seat]), names)
        return _("Everyone sees: %(claim)s. To change it, send /claim.") % {"claim": line}

    return fit_popup(seat_names(loaded), write)
