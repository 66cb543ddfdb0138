"""A local stand-in for Telegram's Bot API, with a chat page. See docs/sandbox.md."""

from telegram_standin.api import Call
from telegram_standin.chats import Chat, PrivateChat
from telegram_standin.faults import Fault
from telegram_standin.groups import Group
from telegram_standin.keyboards import Button
from telegram_standin.limits import Limits
from telegram_standin.messages import Message
from telegram_standin.page.options import ChatPage
from telegram_standin.presses import Answer, Press
from telegram_standin.standin import StandIn
from telegram_standin.topics import Topic
from telegram_standin.users import User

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
