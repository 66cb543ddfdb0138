"""What a page can ask to have stored. A tap is a press with no message under it."""

from collections.abc import Callable
from typing import Annotated, Any

import msgspec
from django.db import IntegrityError, transaction
from django.utils import timezone, translation
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from msgspec.structs import replace
from telegram import Chat

from games.models.loaded_game import LoadedGame
from games.refused import Refused
from games.services.actions.checks import unknown_button
from telegram_bot.handlers.dispatch import run_presses
from telegram_bot.handlers.registry import MOVES
from telegram_bot.handlers.requests import Press
from telegram_bot.miniapp import notes
from telegram_bot.miniapp.access import Denial, NeedsMembership, TurnedAway, audience_of, seat_held
from telegram_bot.miniapp.drawing.game.cover import covered_answer
from telegram_bot.miniapp.identity import Visitor
from telegram_bot.models import TapReceipt
from telegram_bot.outbox.chats import live_games, place_of
from telegram_bot.outbox.messages.game.solo import take_to_table

# Besides every move. The other buttons need a message, or belong to the group.
ACTIONS = {"claim", "announce", "claim_check", "back", "extend", "resume"}
SETUP_ACTIONS = {
    "preset",
    "toggle_role",
    "toggle_rule",
    "pace",
    "add_computer",
    "drop_computer",
    "level",
}
# With no game to come after, `again` opens one against computers.
LOBBY_ACTIONS = {"join", "ready", "leave", "start", "again", *SETUP_ACTIONS}
HOME = 0


class Receipt(msgspec.Struct, frozen=True, omit_defaults=True):
    stored: bool
    # Plain text, for its sender alone.
    text: str = ""
    alert: bool = False
    # A game that the page should now open, or HOME.
    game: int | None = None


class Tap(msgspec.Struct, frozen=True):
    # Random, and the same when the tap is sent again.
    id: Annotated[str, msgspec.Meta(min_length=16, max_length=64)]
    # As on a button in the chat.
    data: Annotated[str, msgspec.Meta(max_length=64)]
    uncovered: bool = False


def tap(visitor: Visitor, body: Tap) -> Receipt:
    user = visitor.user
    chat = Chat(user.id, Chat.PRIVATE, first_name=user.first_name, last_name=user.last_name)
    press = Press(body.id, user, body.data, chat, is_tap=True, findings=visitor.findings)
    key = salted_hmac("taps", f"{user.id} {body.id}", algorithm="sha256").hexdigest()[:32]
    repeated = Receipt(True, _("That tap was already stored."))
    # Play again must still lead to its lobby, and is found out below.
    if press.action != "again" and TapReceipt.objects.filter(pk=key).exists():
        return _leading_on(press, repeated)
    if press.action not in MOVES | ACTIONS | LOBBY_ACTIONS:
        raise unknown_button()
    loaded = LoadedGame.read(press.game_id)
    seat = seat_held(loaded, user.id) if loaded else None
    is_seated = seat is not None
    is_alone = press.game_id == 0 or (is_seated and loaded is not None and loaded.is_solo)
    # Someone with no seat may be leaving the waiting list.
    if press.action in ("join", "again") or (press.action == "leave" and not is_seated):
        if not is_alone:
            _move_to_group(press, loaded, visitor)
    elif not is_seated:
        raise Refused(_("You are not in this game."))
    with transaction.atomic():
        try:
            with transaction.atomic():
                receipt = TapReceipt.objects.create(key=key, day=timezone.now().date())
        except IntegrityError:
            # Another process has just stored it.
            return _leading_on(press, repeated)
        if loaded and loaded.is_solo:
            take_to_table(user.id)
        [answer] = run_presses([press])
        if press.action == "again" and is_alone:
            take_to_table(user.id)
        if answer.is_refusal:
            receipt.delete()
    stored = not answer.is_refusal
    if press.action in SETUP_ACTIONS and stored:
        # The page shows the deck and each rule, which the chat has to tell in a pop-up.
        return Receipt(True)
    if press.action in MOVES and loaded and seat and loaded.is_dealt and not body.uncovered:
        boards = {"before": loaded.board, "after": (press.named_game or loaded).board}
        text = covered_answer(press.action, seat.position, stored=stored, **boards)
        if text is not None:
            return Receipt(stored, text)
    return _leading_on(press, Receipt(stored, answer.text, answer.alert))


def _move_to_group(press: Press, loaded: LoadedGame | None, visitor: Visitor) -> None:
    """Sitting down in a group's lobby counts as pressed there, so they must be in the group."""
    chat_id = audience_of(loaded) if loaded else None
    if loaded is None or loaded.game.group is None or chat_id is None:
        raise TurnedAway(Denial.NOT_YOURS)
    if visitor.member_of != chat_id:
        raise NeedsMembership(chat_id)
    group = loaded.game.group
    press.chat = Chat(chat_id, Chat.SUPERGROUP, group.title, is_forum=group.is_forum)
    press.topic = place_of(loaded.game)[1]


def _leading_on(press: Press, receipt: Receipt) -> Receipt:
    if press.action == "leave" and receipt.stored:
        return replace(receipt, game=HOME)
    if press.action != "again":
        return receipt
    # Also if it was refused because they are in that game already.
    theirs = (
        live_games(press.chat.id)
        .holding_topic()
        .filter(topic=press.topic, seats__player__telegram_id=press.user.id)
    )
    return replace(receipt, game=theirs.values_list("pk", flat=True).first())


# POST /table/NAME: the type of its JSON body, and a handler that may raise Refused.
POSTS: dict[str, tuple[type, Callable[[Visitor, Any], Receipt | notes.NoteReceipt]]] = {
    "tap": (Tap, tap),
    "mark": (notes.NewMark, notes.mark),
    "notes": (notes.NewText, notes.write),
}


def run_post(name: str, visitor: Visitor, body: object) -> Receipt | notes.NoteReceipt:
    """In the visitor's language. A handler that writes opens its own transaction."""
    _body_type, handle = POSTS[name]
    with translation.override(visitor.language(visitor.stored_player())):
        try:
            return handle(visitor, body)
        except Refused as refusal:
            return Receipt(False, str(refusal), alert=True)
