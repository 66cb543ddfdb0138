from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.models import Seat
from games.refused import Refused
from games.services.actions import seats
from games.services.actions.checks import unknown_button
from games.services.people.leading_names import split_name, without_separator
from games.wording.lists import listed
from games.wording.names import inert
from telegram_bot.handlers import throttle
from telegram_bot.handlers.game.looking import show_again
from telegram_bot.handlers.personal.erasure import seated_answer
from telegram_bot.handlers.registry import Where, command, on_press
from telegram_bot.handlers.requests import Answer, Command, Press
from telegram_bot.outbox.chats import place_of


@command("kick", gettext_lazy("Offer an absent player's seat to the group"), where=Where.GROUP)
def kick(command: Command) -> None:
    # A stranger hears that they may not, whomever they name.
    seats.require_may_kick(command.loaded, command)
    seat, reason = _seat_meant(command)
    seats.kick(command.loaded, command, seat, without_separator(reason))
    show_again(command)


def _seat_meant(command: Command) -> tuple[Seat, str]:
    """By mention, name or reply. The rest of what was typed comes with it."""
    loaded, (user, rest) = command.loaded, command.mention
    if user is None:
        matches, reason = split_name(rest, partial(_seats_called, loaded.seats))
        # In a reply, a reason may well begin like someone's name.
        if not matches or (command.replied_to and reason and not rest.startswith("@")):
            user = command.replied_to
        elif len(matches) == 1:
            return matches[0], reason
        else:
            names = listed(inert(seat.name) for seat in matches)
            raise Refused(_("Which one do you mean: %(names)s?") % {"names": names})
    if not rest and not user:
        raise Refused(_("Say whom: /kick and a name, or reply to their message with /kick."))
    if seat := user and loaded.seat_of_user(user.id):
        return seat, rest
    raise Refused(_("Nobody by that name is at the table."))


def _seats_called(held: list[Seat], typed: str) -> list[Seat]:
    """By username, name, or the start of a name."""
    return (
        [seat for seat in held if typed == f"@{seat.player.username.casefold()}"]
        or [seat for seat in held if typed == seat.name.casefold()]
        or [seat for seat in held if typed == seat.player.name.casefold()]
        or [seat for seat in held if typed and seat.name.casefold().startswith(typed)]
    )


@on_press("volunteer", most=3)
def volunteer(press: Press) -> Answer:
    game = press.loaded.game
    announced = game.announcements
    is_their_own = seats.volunteer(press.loaded, press.player, press.seen, press.number)
    if game.announcements > announced:
        throttle.spend_post(place_of(game)[0], press.user.id, "volunteer", instead="/join")
    if is_their_own:
        return seated_answer(press, _("Welcome back."))
    text = _("Thank you. Once another player accepts, the seat and its role are yours.")
    return seated_answer(press, text)


@on_press("withdraw_offer", most=2)
def withdraw_offer(press: Press) -> str:
    seats.withdraw_offer(press.loaded, press.player, press.seen)
    return _("Your offer is withdrawn.")


@on_press("back", most=2)
def come_back(press: Press) -> Answer:
    seats.come_back(press.loaded, press.seated_player, press.seen)
    return seated_answer(press, _("Welcome back."))


@on_press("accept")
def accept(press: Press) -> Answer | str:
    seat_id, _dash, volunteer_id = press.value.partition("-")
    if not seat_id.isdigit() or (volunteer_id and not volunteer_id.isdigit()):
        raise unknown_button()
    volunteer = int(volunteer_id) if volunteer_id else None
    taken = seats.accept(
        press.loaded, press.player, press.seen, int(seat_id), volunteer_id=volunteer
    )
    if taken is None:
        text = _("It takes two people to remove a player and fill the seat. Another must press.")
        return Answer(text, alert=True)
    return _("%(name)s has the seat.") % {"name": taken.name}
