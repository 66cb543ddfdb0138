"""Opening a lobby, sitting down, and starting."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from games import lobby, moderation, substitutes
from games.durations import parse_turn
from games.models import Vacancy
from games.refused import Refused
from games.rules.setup import MIN_PLAYERS
from games.setups import DEFAULT_TURN, LIVE_PACE, Setup
from telegram_bot.handlers.erasure import seated_answer
from telegram_bot.handlers.game import show_again
from telegram_bot.receiving.dispatch import require_allowed
from telegram_bot.receiving.registry import Where, command, on_press
from telegram_bot.receiving.requests import Answer, Command, Press, Request


@command("newgame", gettext_lazy("Open a lobby; add a turn length, such as 5m or 1 day"), order=1)
def new_game(command: Command) -> None:
    typed = command.argument.casefold()
    paces = {"live": LIVE_PACE, "slow": DEFAULT_TURN}
    paces |= {_("Live").casefold(): LIVE_PACE, _("Slow").casefold(): DEFAULT_TURN}
    turn = paces[typed] if typed in paces else parse_turn(command.argument) if typed else None
    if command.games_here:
        raise Refused(_("A game is already on here. /status shows it."))
    _open_lobby(command, command.topic, turn)


@on_press("again", most=2)
def play_again(press: Press) -> Answer:
    topic = press.topic
    for table in lobby.open_lobbies(press.group, topic):
        # Whoever presses second wants the same thing as whoever pressed first.
        lobby.join(table, press.player)
        table.save()
        text = _("You are in. Players: %(count)d.") % {"count": len(table.seats)}
        return seated_answer(press, text)
    if press.games_here:
        raise Refused(_("A game is already on here. /status shows it."))
    _open_lobby(press, topic, None)
    return seated_answer(press, _("A new lobby is open, and you are its host."))


def _open_lobby(request: Request, topic: int, turn: int | None) -> None:
    require_allowed(request)
    setup = Setup.from_stored(request.group.last_setup)
    if turn is not None:
        setup = replace(setup, turn_seconds=turn)
    host = request.player_if_known
    table = lobby.open_lobby(group=request.group, topic=topic, host=host, setup=setup)
    if request.is_private:
        lobby.set_computers(table, by=host, count=MIN_PLAYERS - 1)
        table.save()


@command("join", gettext_lazy("Join the lobby, or take your seat back"), menu=Where.GROUP, order=2)
def join_by_command(command: Command) -> None:
    table, player = command.table, command.player
    on_offer = [seat for seat in table.seats if seat.vacancy]
    seat = table.seat_of(player) or next(iter(on_offer), None)
    if seat and seat.vacancy:
        substitutes.volunteer(table, seat, player)
    else:
        lobby.join(table, player)
    show_again(command)


@on_press("join", most=3)
def join(press: Press) -> Answer:
    lobby.join(press.table, press.player)
    text = _("You are in. Players: %(count)d.") % {"count": len(press.table.seats)}
    if press.player.reachable or press.player.wants_forgetting:
        return seated_answer(press, text)
    hint = _("Press “Get my role in private” so that I can write to you, or use My role later.")
    return Answer(f"{text} {hint}", alert=True)


@command(
    "leave", gettext_lazy("Leave, and offer your seat to the group"), menu=Where.GROUP, order=3
)
def leave_by_command(command: Command) -> None:
    table, seat = command.table, command.seat
    if table.is_solo:
        # Nobody could take the seat.
        moderation.cancel(table, by=seat.player)
    else:
        substitutes.give_up_seat(table, seat, Vacancy.LEFT)
        if command.is_private:
            command.reply(_("You have left the game, and your seat is on offer."))
        else:
            show_again(command)


@on_press("leave")
def leave(press: Press) -> str:
    lobby.leave(press.table, press.seat)
    return _("You have left the lobby.")


@command("begin", gettext_lazy("Deal the roles and start"), menu=Where.GROUP, order=4)
def begin(command: Command) -> None:
    lobby.start(command.table, by=command.player)


@on_press("start")
def start(press: Press) -> str:
    lobby.start(press.table, by=press.player)
    return _("The roles are dealt.")


@on_press("computers")
def set_computers(press: Press) -> str:
    lobby.set_computers(press.table, by=press.player, count=press.number)
    counts = {"computers": press.number, "count": len(press.table.seats)}
    return _("Computer players: %(computers)d. Players in all: %(count)d.") % counts
