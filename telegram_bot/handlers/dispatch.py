"""Running one command or press: in its sender's language, and wholly or not at all."""

import logging
from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from telegram import Message

from games.facts.gathering import game_facts
from games.models import Game
from games.models.loaded_game import LoadedGame, save_games
from games.refused import Refused
from games.services.actions.checks import unknown_button
from games.wording.buttons import buttons_drawn_in
from telegram_bot.client import identity
from telegram_bot.database_thread import DATABASE_TROUBLE
from telegram_bot.handlers import throttle
from telegram_bot.handlers.registry import COMMANDS, LIMITS, MOVES, PRESSES, Where, on_press
from telegram_bot.handlers.requests import (
    Answer,
    Command,
    Press,
    Request,
)
from telegram_bot.handlers.which_game import NeedsChoice
from telegram_bot.models import Priority, Traffic
from telegram_bot.outbox import chats
from telegram_bot.outbox.lookups import admission
from telegram_bot.outbox.lookups.findings import NOTHING_YET, Findings, NeedsLookup, NeedsMembers
from telegram_bot.outbox.messages.admins import AdminLookup, MemberLookup, keep_in_line
from telegram_bot.outbox.messages.game.steps import Refresh
from telegram_bot.outbox.planning.prompts import mark_stale
from telegram_bot.outbox.queuing import REPLY_LIFETIME, queue
from telegram_bot.screens.markup import escape
from telegram_bot.screens.seat.where import choice_screen, chosen_screen

logger = logging.getLogger(__name__)

# Presses by one person in one chat that make the bot ask Telegram something.
LOOKUPS_A_MINUTE = 30


def receive_command(message: Message) -> None:
    command = Command(message)
    is_ours = command.addressee == identity.username.lower()
    # A bare command that we do not know may be meant for another bot in the group.
    is_known = command.name in COMMANDS or command.is_private
    if not (is_ours or (is_known and not command.addressee)):
        return
    sender = command.user or message.sender_chat or command.chat
    if throttle.allows(command.chat.id, sender.id):
        if not keep_in_line(message):
            run_command(message)
    elif throttle.allows(command.chat.id, sender.id, "warning", 1):
        with translation.override(command.language()):
            command.reply(_("Too many commands. Wait a minute; the buttons still work."))


def run_command(
    message: Message, findings: Findings = NOTHING_YET, chosen_id: int | None = None
) -> None:
    command = Command(message, findings, chosen_id)
    sender_id = command.user.id if command.user else None
    with translation.override(command.language()):
        try:
            with transaction.atomic(), admission.going_by(findings, sender_id):
                _handle_command(command)
        except NeedsLookup as need:
            lookup = (
                MemberLookup(message.to_dict(), need.user_ids, findings)
                if isinstance(need, NeedsMembers)
                else AdminLookup(message.to_dict())
            )
            queue([lookup.to(need.chat_id, Priority.LOOKUP, lifetime=REPLY_LIFETIME)])
        except NeedsChoice as choice:
            command.reply(choice_screen(command.name, command.argument, choice.games))
        except Exception as error:
            command.reply(escape(_explain(error)))


@on_press("which", most=throttle.COMMANDS_A_MINUTE)
def run_for_chosen_game(press: Press) -> str:
    name, _plus, argument = press.value.partition("+")
    if not press.is_private or name not in COMMANDS:
        raise unknown_button()
    game = game_facts(press.loaded)
    press.replace_message(chosen_screen(name, game))
    text = f"/{name} {argument}"
    typed = Message(press.message_id, timezone.now(), press.chat, press.user, text=text)
    run_command(typed, chosen_id=game.id)
    return ""


def _handle_command(command: Command) -> None:
    entry = COMMANDS.get(command.name)
    if not command.is_private:
        require_allowed(command)
    if entry is None:
        raise Refused(_("I do not know that command. /help lists them."))
    if command.is_private and Where.PRIVATE not in entry.where:
        raise Refused(_("That command is for a group. Add me to one and send it there."))
    if not command.is_private and Where.GROUP not in entry.where:
        raise Refused(_("Send me that command in private: @%(bot)s") % {"bot": identity.username})
    command.any_game = entry.any_game
    entry.handle(command)
    if loaded := vars(command).get("live_game"):
        loaded.save()


def require_allowed(request: Request) -> None:
    if not chats.is_allowed(request.chat.id):
        text = _("This bot plays only in certain groups. Its operator can add this chat: %(id)d")
        raise Refused(text % {"id": request.chat.id})


def run_presses(presses: Sequence[Press]) -> list[Answer]:
    """Several presses must all be moves. They share their reads, and one write for each game.

    Any other press may raise NeedsLookup, having changed nothing.
    """
    try:
        with transaction.atomic():
            games = Game.objects.filter(pk__in={press.game_id for press in presses})
            loaded_games = {
                loaded.game.pk: loaded for loaded in LoadedGame.lock_all(games.order_by("pk"))
            }
            answers = [_handle_press(press, loaded_games.get(press.game_id)) for press in presses]
            save_games(loaded_games.values())
            _refresh_prompts(presses)
        return answers
    except DATABASE_TROUBLE:
        raise
    except NeedsLookup:
        if _may(presses[0], "lookup", LOOKUPS_A_MINUTE):
            raise
        with translation.override(presses[0].language()):
            return [_refusal(throttle.too_often())]
    except Exception as error:
        if len(presses) > 1:
            return [answer for press in presses for answer in run_presses([press])]
        with translation.override(presses[0].language()):
            return [_refusal(error)]


def _handle_press(press: Press, loaded: LoadedGame | None) -> Answer:
    press.named_game = loaded
    with translation.override(press.language()), buttons_drawn_in(press.buttons_language):
        if press.action not in PRESSES:
            raise unknown_button()
        most = LIMITS.get(press.action)
        if most and not _may(press, press.action, most):
            raise throttle.too_often()
        try:
            with admission.going_by(press.findings, press.user.id):
                answer = PRESSES[press.action](press)
        except Refused as error:
            if press.action not in MOVES:
                raise
            return _refusal(error)
    return Answer(answer) if isinstance(answer, str) else answer


def _may(press: Press, what: str, most: int) -> bool:
    """A press that is run again after a lookup has been counted."""
    is_counted = press.findings != NOTHING_YET
    return is_counted or throttle.allows(press.chat.id, press.user.id, what, most)


def _refresh_prompts(presses: Sequence[Press]) -> None:
    """Any press may have changed what its presser's prompt shows."""
    seats = {press: seat.pk for press in presses if (seat := press.seat)}
    watched = [pk for press, pk in seats.items() if press.is_private and not press.is_tap]
    mark_stale(seats.values(), watched=watched)
    # Against computers, the step is the prompt.
    edits = (
        (Refresh(press.game_id, turns_page=True), press.user.id)
        for press in seats
        if press.action in MOVES and press.named_game and press.named_game.is_solo
    )
    queue(edit.to(chat_id, Priority.REPLY, traffic=Traffic.SOLO) for edit, chat_id in edits)


def _refusal(error: Exception) -> Answer:
    return Answer(_explain(error), alert=True, is_refusal=True)


def _explain(error: Exception) -> str:
    if isinstance(error, DATABASE_TROUBLE):
        raise error
    if isinstance(error, Refused):
        return str(error)
    logger.error("A handler failed", exc_info=error)
    return _("Something went wrong on my side, and nothing was changed. Please try again.")
