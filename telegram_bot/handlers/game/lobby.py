"""Opening a lobby, sitting down, and starting."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.models.setup import DEFAULT_TURN, LIVE_PACE
from games.refused import Refused
from games.services.actions import seats
from games.services.actions.checks import Seen
from games.wording.buttons import quoted
from games.wording.durations import parse_turn
from telegram_bot.handlers.dispatch import require_allowed
from telegram_bot.handlers.game.looking import show_again
from telegram_bot.handlers.personal.erasure import seated_answer
from telegram_bot.handlers.registry import Where, command, on_press
from telegram_bot.handlers.requests import Answer, Command, Press


@command("newgame", gettext_lazy("Open a lobby; add a turn length, such as 5m or 1 day"))
def new_game(command: Command) -> None:
    typed = command.argument.casefold()
    paces = {"live": LIVE_PACE, "slow": DEFAULT_TURN}
    paces |= {_("Live").casefold(): LIVE_PACE, _("Slow").casefold(): DEFAULT_TURN}
    turn = paces[typed] if typed in paces else parse_turn(command.argument) if typed else None
    if command.games_here:
        raise Refused(_("A game is already on here. /status shows it."))
    require_allowed(command)
    seats.new_game(command.group, command.topic, command, turn_seconds=turn)


@on_press("again", most=2)
def play_again(press: Press) -> Answer:
    topic = press.topic
    if loaded := seats.join_open_lobby(press.group, topic, press.player):
        text = _("You are in. Players: %(count)d.") % {"count": len(loaded.seats)}
        return seated_answer(press, text)
    if press.games_here:
        raise Refused(_("A game is already on here. /status shows it."))
    require_allowed(press)
    seats.new_game(press.group, topic, press, after=press.named_game)
    return seated_answer(press, _("A new lobby is open, and you are its host."))


@command("join", gettext_lazy("Join the lobby, or take your seat back"), menu=Where.GROUP)
def join_by_command(command: Command) -> None:
    seats.sit_down(command.loaded, command.player)
    show_again(command)


@on_press("join", most=3)
def join(press: Press) -> Answer:
    seats.join(press.loaded, press.player, press.seen)
    text = _("You are in. Players: %(count)d.") % {"count": len(press.loaded.seats)}
    if press.player.reachable or press.player.wants_forgetting:
        return seated_answer(press, text)
    hint = _("Press %(button)s so that I can write to you, or use %(other)s later.")
    buttons = {"button": quoted("Get my role in private"), "other": quoted("My role")}
    return Answer(f"{text} {hint % buttons}", alert=True)


@command("leave", gettext_lazy("Leave, and offer your seat to the group"), menu=Where.GROUP)
def leave_by_command(command: Command) -> None:
    seats.leave(command.loaded, command.player)
    if not command.is_private:
        show_again(command)
    elif not command.loaded.is_solo:
        command.reply(_("You have left the game, and your seat is on offer."))


@on_press("leave")
def leave(press: Press) -> str:
    seats.leave_lobby(press.loaded, press.seated_player, press.seen)
    return _("You have left the lobby.")


@command("begin", gettext_lazy("Deal the roles and start"), menu=Where.GROUP)
def begin(command: Command) -> None:
    seats.start(command.loaded, command, Seen.now(command.loaded))


@on_press("start")
def start(press: Press) -> str:
    seats.start(press.loaded, press, press.seen)
    return _("The roles are dealt.")
