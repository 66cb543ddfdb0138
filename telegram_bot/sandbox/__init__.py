"""A local stand-in for Telegram's Bot API, with a chat page. See docs/sandbox.md."""

from .api import Call
from .chats import Chat, PrivateChat
from .faults import Fault
from .groups import Group
from .keyboards import Button
from .limits import Limits
from .messages import Message
from .page.options import ChatPage
from .presses import Answer, Press
from .standin import StandIn
from .topics import Topic
from .users import User

__all__ = [
    "Answer",
    "Button",
    "Call",
    "Chat",
    "ChatPage",
    "Fault",
    "Group",
    "Limits",
    "Message",
    "Press",
    "PrivateChat",
    "StandIn",
    "Topic",
    "User",
]
