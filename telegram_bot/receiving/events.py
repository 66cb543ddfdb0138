"""Messages, and changes to the bot's own place in a chat."""

from datetime import timedelta

from django.utils import timezone, translation
from django.utils.translation import gettext as _
from telegram import ChatMemberUpdated, Message

from games.models import Group, Player, Status
from games.services.people.topics import name_topic
from telegram_bot.handlers import throttle
from telegram_bot.handlers.dispatch import receive_command
from telegram_bot.handlers.requests import Command, author_of, player_for, topic_of
from telegram_bot.models import Priority
from telegram_bot.outbox import chats, known_admins
from telegram_bot.outbox.lookups.members import is_in_chat, may_post
from telegram_bot.outbox.messages.game.private import send_roles
from telegram_bot.outbox.messages.greeting import Greeting
from telegram_bot.outbox.messages.seat.standing import StepCopy
from telegram_bot.outbox.queuing import REPLY_LIFETIME, queue
from telegram_bot.outbox.upgrades import follow_upgrade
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
        follow_upgrade(chat_id, message.migrate_to_chat_id)
    elif message.migrate_from_chat_id:
        follow_upgrade(message.migrate_from_chat_id, chat_id)
    elif message.left_chat_member:
        members.note_departure(chat_id, message.left_chat_member, by=author)
    elif message.new_chat_members:
        for user in message.new_chat_members:
            members.note_arrival(chat_id, user)
    elif (message.forum_topic_closed or message.forum_topic_reopened) and topic_of(message):
        chats.move_topic_games(
            chat_id, topic_of(message), displaced=not message.forum_topic_reopened
        )
    elif message.forum_topic_created or message.forum_topic_edited:
        _note_topic(message)
    elif message.forward_origin:
        # Someone else's words are no command.
        pass
    elif (message.text or "").startswith("/"):
        receive_command(message)
        note_after_command(message)
    elif chat_id > 0 and message.text and throttle.allows(chat_id, chat_id):
        command = Command(message)
        with translation.override(command.language()):
            command.reply(_("I understand only commands and buttons. /help lists them."))


def note_after_command(message: Message) -> None:
    """What it shows of its group, which is first stored by a command that is carried out."""
    _note_topic(message)
    if message.sender_chat == message.chat:
        Group.objects.filter(chat_id=message.chat.id).update(has_anonymous_admins=True)


def _note_topic(message: Message) -> None:
    """Telegram has no way to ask for a topic's name."""
    chat_id, topic, opening = message.chat.id, topic_of(message), message.reply_to_message
    named = message.forum_topic_created or message.forum_topic_edited
    if chat_id > 0 or not topic:
        return
    if named and named.name:
        name_topic(chat_id, topic, named.name)
    elif opening and opening.forum_topic_created:
        # A message that replies to nothing points at this, which keeps the topic's first name.
        name_topic(chat_id, topic, opening.forum_topic_created.name, is_current=False)


def note_membership(change: ChatMemberUpdated) -> None:
    chat_id, member = change.chat.id, change.new_chat_member
    if chat_id < 0 and not is_in_chat(member):
        known_admins.note_admins(chat_id, ())
    if not may_post(member):
        chats.shut_out(chat_id)
    elif chat_id > 0:
        for player in Player.objects.filter(telegram_id=chat_id):
            mark_reachable(player)
    else:
        chats.rights_changed(chat_id)
        is_new = not is_in_chat(change.old_chat_member) and change.chat.type != "channel"
        if is_new and chats.is_allowed(chat_id):
            due_at = timezone.now() + UPGRADE_SIGNS_WAIT * (change.chat.type == "supergroup")
            queue([Greeting().to(chat_id, Priority.REPLY, due_at=due_at, lifetime=REPLY_LIFETIME)])


def mark_reachable(player: Player) -> None:
    player.reachable = True
    player.save(update_fields=["reachable"])
    send_roles(player)
    outside = player.seats.filter(until_step=None, thrown_out=True, game__status=Status.PLAYING)
    if player.telegram_id:
        games = outside.values_list("game", flat=True)
        queue(StepCopy(pk).to(player.telegram_id, Priority.REPLY) for pk in games)
