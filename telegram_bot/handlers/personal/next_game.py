"""Asking to hear of a group's next game, and taking that back."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.refused import Refused
from games.services.actions.checks import unknown_button
from games.waiting import requests
from games.waiting.models import GameRequest
from telegram_bot.client import identity
from telegram_bot.handlers.dispatch import require_allowed
from telegram_bot.handlers.registry import Where, command, on_press, on_start_link
from telegram_bot.handlers.requests import Answer, Command, Press
from telegram_bot.screens.filling.requests import (
    START_LINK,
    noted_screen,
    own_requests_screen,
    promise,
)


@command("nextgame", gettext_lazy("Hear in private of this group's next game"), menu=Where.GROUP)
def next_game(command: Command) -> None:
    player, choice = command.player, command.argument.casefold()
    if choice not in ("", "on", "off", "stop"):
        raise Refused(_("Send /nextgame, or /nextgame off."))
    is_off = choice in ("off", "stop")
    if command.is_private:
        if is_off:
            requests.drop(GameRequest.objects.filter(player=player))
        list_requests(command, "")
    elif is_off:
        requests.withdraw(command.group, player)
        command.reply(_withdrawn())
    else:
        requests.ask(command.group, player)
        command.reply(noted_screen(command.group, is_reachable=bool(player.reachable)))


@on_start_link(START_LINK)
def list_requests(command: Command, _value: str) -> None:
    command.reply(own_requests_screen(requests.groups_awaited(command.chat.id)))


@on_press("next_game", most=6)
def ask(press: Press) -> Answer:
    if press.is_private:
        raise unknown_button()
    require_allowed(press)
    requests.ask(press.group, press.player)
    if not press.player.reachable:
        return Answer("", url=identity.start_link(START_LINK))
    return Answer(f"{promise()} " + _("/nextgame off takes that back."), alert=True)


@on_press("no_next_game", "unlist", most=6)
def withdraw(press: Press) -> str:
    theirs = GameRequest.objects.filter(player__telegram_id=press.user.id)
    requests.drop(theirs.filter(group=press.number if press.is_private else press.group.pk))
    if press.action == "unlist" and press.is_private:
        press.replace_message(own_requests_screen(requests.groups_awaited(press.user.id)))
    return _withdrawn()


def _withdrawn() -> str:
    return _("I will not tell you of this group's next game.")
