"""Asking to be forgotten, and calling that off."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.models import Group, Player
from games.models.loaded_game import LoadedGame
from games.refused import Refused
from games.services.actions.checks import unknown_button
from games.services.people.players import live_games_of
from games.services.seating import substitutes
from games.wording.buttons import quoted
from telegram_bot.handlers import throttle
from telegram_bot.handlers.registry import Where, command, on_press
from telegram_bot.handlers.requests import Answer, Command, Press
from telegram_bot.screens.erasure import asking_screen, standing_screen


@command("forgetme", gettext_lazy("Erase your name and id"), menu=Where.PRIVATE)
def forget_me(command: Command) -> None:
    player = command.player
    command.reply(standing_screen(player) if player.wants_forgetting else asking_screen(player))


@on_press("forget", most=3)
def forget(press: Press) -> Answer:
    player = _presser_if_stored(press)
    if player is None or substitutes.forget(player):
        return Answer(_("Your name and id are erased."), alert=True)
    throttle.spend_post(throttle.EVERY_CHAT, press.user.id, "forget")
    text = _(
        "You have left your games. Your name and id will be erased when those games end. "
        "Until then, /forgetme can call it off."
    )
    return Answer(text, alert=True)


@on_press("remember")
def call_off(press: Press) -> Answer:
    player = _presser_if_stored(press)
    if player is None or not player.wants_forgetting:
        raise Refused(_("No erasure is waiting. One that has been done cannot be undone."))
    player.wants_forgetting = False
    player.save(update_fields=["wants_forgetting"])
    text = _("The erasure is called off. To take a seat back, press %(button)s in its group.")
    groups = Group.objects.filter(games__in=live_games_of(player)).order_by("pk")
    back = quoted("I'm back", *(group.shared_language for group in groups))
    return Answer(text % {"button": back}, alert=True)


def seated_answer(press: Press, text: str) -> Answer:
    """For a press that puts someone in a game. They may be out of reach in private."""
    if not press.player.wants_forgetting:
        return Answer(text)
    return Answer(f"{text} " + _("Your erasure still stands: /forgetme can call it off."), True)


def _presser_if_stored(press: Press) -> Player | None:
    """Asking for `press.player` would store someone again who has just been erased."""
    if press.number != press.user.id:
        raise unknown_button()
    stored = Player.objects.filter(telegram_id=press.user.id)
    if player := stored.first():
        # Their games before them, as in every other press and in a ban.
        LoadedGame.lock_all(live_games_of(player))
    return stored.select_for_update(no_key=True).first()
