"""The stand-in's people, groups and messages as JSON, and back."""

from unittest.mock import patch

import msgspec

from telegram_standin.messenger.messages import Message
from telegram_standin.protocol.keyboards import Keyboard
from telegram_standin.protocol.markup import parse_plain


def describe_chats(tg):
    people = [user for user in tg.world.users.values() if not user.is_bot]
    return {
        "next_update": tg.world.updates.next_id,
        "people": [{"id": user.id, "name": user.name, **_history(user.chat)} for user in people],
        "groups": [
            {
                "id": group.id,
                "title": group.title,
                "members": [user.id for user in group.members],
                "forum": group.forum,
                "supergroup": group.supergroup,
                **_history(group),
            }
            # An upgraded group is listed under its old id too.
            for chat_id, group in tg.world.chats.items()
            if chat_id == group.id < 0
        ],
    }


def _history(chat):
    messages = [
        {
            "id": message.id,
            "from": message.sender.id,
            "topic": message.topic and message.topic.id,
            "text": message.text or message.note,
            "buttons": msgspec.to_builtins(message.keyboard),
        }
        for message in chat.history
    ]
    return {"messages": messages, "pinned": sorted(chat.pinned_ids)}


def rebuild_chats(tg, described):
    """A group's first member is its admin, and so is the bot."""

    def with_id(chat):
        return patch.object(tg.world, "new_id", lambda: abs(chat["id"]) % 10**12)

    for person in described["people"]:
        with with_id(person):
            tg.user(person["name"])
    for group in described["groups"]:
        members = [tg.world.users[each] for each in group["members"]]
        with with_id(group):
            tg.group(
                group["title"],
                members,
                admins=members[:1],
                forum=group["forum"],
                supergroup=group.get("supergroup", False),
                bot_is_admin=True,
            )
    for each in described["people"] + described["groups"]:
        _refill(tg.world.chats[each["id"]], each)
    tg.world.updates.pending.clear()
    tg.jump_update_ids(described["next_update"])


def _refill(chat, described):
    # A forum is made with its first message.
    for message in described["messages"][len(chat.history) :]:
        if message["topic"] == message["id"]:
            chat.create_topic(message["text"])
            continue
        sender, text = chat.hub.users[message["from"]], message["text"]
        keyboard = msgspec.convert(message["buttons"], Keyboard)
        topic = message["topic"] and chat.topics[message["topic"]]
        chat.add(Message(chat, sender, parse_plain(text), text, keyboard=keyboard, topic=topic))
    chat.pinned_ids = set(described["pinned"])
