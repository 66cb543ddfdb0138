"""Methods about a chat: its members, pins and topics."""

from telegram_standin.messenger.chats import Chat
from telegram_standin.messenger.groups import Group
from telegram_standin.messenger.world import World
from telegram_standin.protocol.errors import Json, bad_request
from telegram_standin.protocol.membership import ADMINS, permissions_json
from telegram_standin.protocol.params import Params

_GIFTS = [
    "unlimited_gifts",
    "limited_gifts",
    "unique_gifts",
    "premium_subscription",
    "gifts_from_channels",
]


def open_chat(world: World, params: Params, *, editing: bool = False) -> Chat:
    """The call's chat, if the bot may be there."""
    if not params.text("chat_id"):
        raise bad_request("chat_id is empty")
    chat_id = params.chat_id
    if (chat := world.chats.get(chat_id or 0)) is None:
        raise bad_request("chat not found")
    if isinstance(chat, Group) and chat_id != chat.id:
        # An edit does not reveal that the group was upgraded.
        raise bad_request("message can't be edited") if editing else chat.upgraded_error()
    chat.check_access()
    return chat


def _open_group(world: World, params: Params) -> Group:
    if not isinstance(chat := open_chat(world, params), Group):
        raise bad_request("method is available only for groups")
    return chat


def get_chat(world: World, params: Params) -> Json:
    chat = open_chat(world, params)
    defaults = isinstance(chat, Group) and permissions_json(may_post=not chat.mutes_everyone)
    return {
        **chat.to_json(),
        **({"permissions": defaults} if defaults else {}),
        **({"pinned_message": pinned.to_json()} if (pinned := chat.pinned) else {}),
        "accent_color_id": 0,
        "max_reaction_count": 11,
        "accepted_gift_types": dict.fromkeys(_GIFTS, False),
    }


def get_chat_member(world: World, params: Params) -> Json:
    chat = open_chat(world, params)
    if (user := world.users.get(params.number("user_id"))) is None:
        raise bad_request("user not found")
    if not isinstance(chat, Group):
        return chat.describe_member(
            user, "member" if user.id in {chat.id, world.bot.id} else "left"
        )
    if chat.hides_members and not chat.bot_is_admin and user is not world.bot:
        raise bad_request("CHAT_ADMIN_REQUIRED")
    return chat.describe_member(user, chat.status_shown_to_bot(user))


def get_chat_administrators(world: World, params: Params) -> list[Json]:
    group = _open_group(world, params)
    return [
        group.describe_member(user, status)
        for user, status in group.statuses.items()
        if group.status_shown_to_bot(user) in ADMINS and (user is world.bot or not user.is_bot)
    ]


def leave_chat(world: World, params: Params) -> bool:
    _open_group(world, params).set_status(world.bot, "left", by=world.bot)
    return True


def create_forum_topic(world: World, params: Params) -> Json:
    group, name = _open_group(world, params), params.text("name").strip()
    if not group.forum:
        raise bad_request("the chat is not a forum")
    if not group.bot_is_admin:
        raise bad_request("not enough rights to create a topic")
    if not 1 <= len(name) <= 128:
        raise bad_request("topic name must be 1-128 characters")
    return group.create_topic(name, by=world.bot).to_json()


def _open_pins(world: World, params: Params) -> Chat:
    chat = open_chat(world, params)
    if isinstance(chat, Group) and not chat.bot_is_admin:
        raise bad_request("not enough rights to manage pinned messages in the chat")
    return chat


def pin_chat_message(world: World, params: Params) -> bool:
    chat = _open_pins(world, params)
    if (message := chat.find(params.number("message_id"))) is None:
        raise bad_request("message to pin not found")
    if message.id not in chat.pinned_ids:
        chat.pinned_ids.add(message.id)
        chat.announce(
            world.bot, "", {"pinned_message": message.to_json(nested=True)}, message.topic
        )
    return True


def unpin_chat_message(world: World, params: Params) -> bool:
    chat = _open_pins(world, params)
    message = chat.find(params.number("message_id")) if "message_id" in params else chat.pinned
    if message is None:
        raise bad_request("message to unpin not found")
    chat.pinned_ids.discard(message.id)
    return True
