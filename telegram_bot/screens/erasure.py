from django.utils.translation import gettext as _

from games.models import Player
from telegram_bot.screens.markup import Button, Screen, button


def asking_screen(player: Player) -> Screen:
    text = _(
        "This gives up your seats in all live games and, once they end, erases your name and "
        "Telegram id for good. Your statistics and league results will no longer be yours."
    )
    return Screen(text, [[_forget_button(player)]])


def standing_screen(player: Player) -> Screen:
    text = _(
        "You asked me to forget you, and that still stands. When your games have ended, I erase "
        "your name and Telegram id for good."
    )
    call_off = button(_("Call it off"), "remember", value=player.telegram_id, style="primary")
    return Screen(text, [[call_off, _forget_button(player)]])


def _forget_button(player: Player) -> Button:
    return button(_("Forget me"), "forget", value=player.telegram_id, style="danger")
