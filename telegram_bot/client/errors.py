"""What each of Telegram's errors means for us."""

from enum import Enum, auto

from telegram.error import BadRequest, Forbidden


class Trouble(Enum):
    # Worth trying again as it is: 429, 5xx, a time-out, a dropped connection.
    PASSING = auto()
    UNCHANGED = auto()
    # The bot is blocked, removed or muted.
    SHUT_OUT = auto()
    TOPIC_GONE = auto()
    MESSAGE_GONE = auto()
    MAY_NOT_PIN = auto()
    REFUSED = auto()


_PHRASES = (
    ("message is not modified", Trouble.UNCHANGED),
    ("pinned messages", Trouble.MAY_NOT_PIN),
    ("rights to pin", Trouble.MAY_NOT_PIN),
    ("thread not found", Trouble.TOPIC_GONE),
    ("topic_closed", Trouble.TOPIC_GONE),
    ("topic_deleted", Trouble.TOPIC_GONE),
    ("message to ", Trouble.MESSAGE_GONE),
    ("message can't be edited", Trouble.MESSAGE_GONE),
    ("message_id_invalid", Trouble.MESSAGE_GONE),
    ("chat not found", Trouble.SHUT_OUT),
    ("rights to send text", Trouble.SHUT_OUT),
    ("rights to send a message", Trouble.SHUT_OUT),
    ("no write access", Trouble.SHUT_OUT),
    ("chat_write_forbidden", Trouble.SHUT_OUT),
    ("chat_restricted", Trouble.SHUT_OUT),
)


def trouble_in(error: Exception) -> Trouble:
    if isinstance(error, Forbidden):
        return Trouble.SHUT_OUT
    if isinstance(error, BadRequest):
        text = error.message.lower()
        return next((trouble for phrase, trouble in _PHRASES if phrase in text), Trouble.REFUSED)
    return Trouble.PASSING
