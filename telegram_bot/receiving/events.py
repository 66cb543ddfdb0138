"""Messages, and changes to the bot's own place in a chat."""

from datetime import timedelta
from typing import Any

from django.utils import timezone, translation
from django.utils.translation import gettext as _
from telegram import ChatMemberUpdated, Message

from games.models import Player, Status
from telegram_bot.handlers import throttle
from telegram_bot.handlers.dispatch import receive_command
from telegram_bot.handlers.requests import Command, author_of, player_for, topic_of
from telegram_bot.models import Priority
from telegram_bot.outbox import chats
from telegram_bot.outbox.queuing import REPLY_LIFETIME, delivery, queue
from telegram_bot.outbox.seat_news import step_copy
from telegram_bot.receiving import members

# A new supergroup reports the bot as just added, maybe before it says which group it was.
UPGRADE_SIGNS_WAIT = timedelta(seconds=2)


def note_message(message: Message) -> None:
    chat_id, author = message.chat.id, author_of(message)
    if chat_id > 0 and author:
        player = player_for(author)
        if not player.reachable:
            mark_reachable(player)
    if message.migrate_to_chat_id:
        chats.migrate(chat_id, message.migrate_to_chat_id)
    elif message.migrate_from_chat_id:
        chats.migrate(message.migrate_from_chat_id, chat_id)
    elif message.left_chat_member:
        members.note_departure(chat_id, message.left_chat_member, by=author)
    elif message.new_chat_members:
        for user in message.new_chat_members:
            members.note_arrival(chat_id, user)
    elif (message.forum_topic_closed or message.forum_topic_reopened) and topic_of(message):
        chats.move_topic_games(
            chat_id, topic_of(message), displaced=not message.forum_topic_reopened
        )
    elif message.forward_origin:
        # Someone else's words are no command.
        pass
    elif (message.text or "").startswith("/"):
        receive_command(message)
    elif chat_id > 0 and message.text and throttle.allows(chat_id, chat_id):
        command = Command(message)
        with translation.override(command.language()):
            command.reply(_("I understand only commands and buttons. /help lists them."))


def note_membership(change: ChatMemberUpdated) -> None:
    chat_id, member = change.chat.id, change.new_chat_member
    if not members.is_in_chat(member) or not getattr(member, "can_send_messages", True):
        chats.shut_out(chat_id)
    elif chat_id > 0:
        for player in Player.objects.filter(telegram_id=chat_id):
            mark_reachable(player)
    else:
        chats.rights_changed(chat_id)
        is_new = not members.is_in_chat(change.old_chat_member) and change.chat.type != "channel"
        if is_new and chats.is_allowed(chat_id):
            due_at = timezone.now() + UPGRADE_SIGNS_WAIT * (change.chat.type == "supergroup")
            when: dict[str, Any] = {"due_at": due_at, "lifetime": REPLY_LIFETIME}
            queue([delivery("greeting", chat_id, Priority.REPLY, key="", **when)])


def mark_reachable(player: Player) -> None:
    player.reachable = True
    player.save(update_fields=["reachable"])
    send_roles(player)
    outside = player.seats.filter(until_step=None, thrown_out=True, game__status=Status.PLAYING)
    if player.telegram_id:
        queue(step_copy(player.telegram_id, pk) for pk in outside.values_list("game", flat=True))


def send_roles(player: Player, **where: object) -> int:
    """Queue the role for each of the player's games. Returns how many there are."""
    seats = player.seats.filter(until_step=None, game__status=Status.PLAYING, **where)
    games = list(seats.values_list("game", flat=True))
    if player.telegram_id:
        queue(delivery("role", player.telegram_id, Priority.STEP, key=pk, game=pk) for pk in games)
    return len(games)
