"""What each of Telegram's errors means for us."""

from enum import Enum, auto

from telegram.error import BadRequest, Forbidden


class Failure(Enum):
    # Worth trying again as it is: 429, 5xx, a time-out, a dropped connection.
    TEMPORARY = auto()
    UNCHANGED = auto()
    # The bot is blocked, removed or muted.
    SHUT_OUT = auto()
    TOPIC_GONE = auto()
    MESSAGE_GONE = auto()
    MAY_NOT_PIN = auto()
    REFUSED = auto()


_PHRASES = (
    ("message is not modified", Failure.UNCHANGED),
    ("pinned messages", Failure.MAY_NOT_PIN),
    ("rights to pin", Failure.MAY_NOT_PIN),
    ("thread not found", Failure.TOPIC_GONE),
    ("topic_closed", Failure.TOPIC_GONE),
    ("topic_deleted", Failure.TOPIC_GONE),
    ("message to ", Failure.MESSAGE_GONE),
    ("message can't be edited", Failure.MESSAGE_GONE),
    ("message_id_invalid", Failure.MESSAGE_GONE),
    ("chat not found", Failure.SHUT_OUT),
    ("rights to send text", Failure.SHUT_OUT),
    ("rights to send a message", Failure.SHUT_OUT),
    ("no write access", Failure.SHUT_OUT),
    ("chat_write_forbidden", Failure.SHUT_OUT),
    ("chat_restricted", Failure.SHUT_OUT),
)


def failure_in(error: Exception) -> Failure:
    if isinstance(error, Forbidden):
        return Failure.SHUT_OUT
    if isinstance(error, BadRequest):
        text = error.message.lower()
        return next((failure for phrase, failure in _PHRASES if phrase in text), Failure.REFUSED)
    return Failure.TEMPORARY
