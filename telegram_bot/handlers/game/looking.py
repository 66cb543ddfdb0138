"""Looking at a game: the step, the rules and one's own role."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.facts.gathering import game_facts
from games.models import Game
from games.refused import Refused
from games.services.actions import turns
from games.services.actions.checks import require_dealt, require_seat
from telegram_bot.client import identity
from telegram_bot.handlers import throttle
from telegram_bot.handlers.registry import command, linked_id, on_press, on_start_link
from telegram_bot.handlers.requests import Answer, Command, Press
from telegram_bot.models import Priority, ToldSoFar
from telegram_bot.outbox.chats import place_of
from telegram_bot.outbox.messages.game.private import YourGames, send_roles
from telegram_bot.outbox.messages.game.steps import Repost
from telegram_bot.outbox.messages.seat.prompts import YourStatus
from telegram_bot.outbox.messages.seat.standing import StepCopy
from telegram_bot.outbox.queuing import Outgoing, queue
from telegram_bot.screens.game.keyboards import role_button
from telegram_bot.screens.guides import plain_rules_screen, rules_screen
from telegram_bot.screens.languages import language_offer
from telegram_bot.screens.markup import Button, Screen
from telegram_bot.screens.miniapp.buttons import invitation_screen
from telegram_bot.screens.seat.secrets import role_popup


def show_again(command: Command, *, after: timedelta = timedelta(seconds=1.5)) -> None:
    """Post the game's message anew where it was asked for, unless a newer one is posted first."""
    game = command.loaded.game
    if command.is_private and not command.loaded.is_solo:
        queue([_private_status(command).to(command.chat.id, Priority.REPLY)])
    else:
        repost(game, after)


def repost(game: Game, after: timedelta = timedelta()) -> None:
    shown = ToldSoFar.objects.filter(pk=game.pk).values_list("message_id", flat=True).first()
    chat_id, due_at = place_of(game)[0], timezone.now() + after
    queue([Repost(game.pk, instead_of=shown).to(chat_id, Priority.REPLY, due_at=due_at)])


def _private_status(command: Command) -> Outgoing:
    loaded = command.loaded
    if not loaded.is_dealt:
        return YourGames()
    is_outside = require_seat(loaded, command.player).plays_in_private
    return StepCopy(loaded.game.pk) if is_outside else YourStatus(loaded.game.pk)


@command("status", gettext_lazy("Post the current step again"), any_game=True)
def status(command: Command) -> None:
    show_again(command, after=timedelta())
    if command.user and not command.is_private:
        # Their lobby for later may be days up the chat, behind the game that is on.
        for game in command.games_here:
            if game.starts_at and game.seats.filter(player__telegram_id=command.user.id).exists():
                repost(game)


@on_press("current")
def bring_step(press: Press) -> str:
    """Once a minute for the whole group: a step that was brought so lately is still near."""
    game = press.loaded.game
    chat_id = place_of(game)[0]
    # First, so that whoever is over their limit does not use up the group's turn.
    throttle.spend_post(chat_id, press.user.id, "current", instead="/status")
    if throttle.allows(chat_id, game.pk, "current", 1):
        repost(game)
    return _("The current step is at the foot of the chat.")


@on_start_link("table")
def offer_table(command: Command, game_id: str) -> None:
    """For a spectator too. The table decides who may see what."""
    command.reply(invitation_screen(linked_id(game_id)))


@command("myrole", gettext_lazy("Your role, for your eyes only"))
def my_role(command: Command) -> None:
    if command.is_private:
        if not send_roles(command.player):
            raise Refused(_("You have no role at the moment: you are in no game that has started."))
        return
    loaded = command.loaded
    require_dealt(loaded)
    if command.user and command.player.reachable:
        send_roles(command.player, only=loaded.game)
    by_message = Button("✉️ " + _("Get my role in private"), url=identity.start_link("role"))
    text = _("Press <b>My role</b>: only you will see the answer.")
    game = game_facts(loaded)
    askers = (seat for seat in game.seats if command.user and seat.telegram_id == command.user.id)
    command.reply(Screen(text, [[role_button(game)], language_offer(game, *askers), [by_message]]))


@on_press("role")
def show_role(press: Press) -> Answer:
    loaded = press.loaded
    view = turns.look(loaded, press.seated_player, press.seen)
    return Answer(role_popup(view, game_facts(loaded)), alert=True)


@command("rules", gettext_lazy("How to play, and the roles in this game"), any_game=True)
def rules(command: Command) -> None:
    # With several games on here, `loaded` asks which.
    loaded = command.loaded if command.games_here else command.live_game
    if loaded is None:
        command.reply(plain_rules_screen(private=command.is_private))
    else:
        board = loaded.board if loaded.is_dealt else None
        command.reply(rules_screen(game_facts(loaded), board, private=command.is_private))
