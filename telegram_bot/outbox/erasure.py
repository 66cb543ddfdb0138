"""Taking an erased person out of the bot's working tables."""

from html import escape

import msgspec

from games.models import Game, Player
from telegram_bot.models import ChatState, Delivery, Prompt, WaitingCommand, WaitingPress
from telegram_bot.outbox.messages.admins import AdminLookup, MemberLookup
from telegram_bot.outbox.messages.replies import Say


def forget(player: Player) -> None:
    if player.telegram_id is None:
        return
    Game.objects.filter(group__chat_id=player.telegram_id).mark_looked_at()
    Delivery.objects.filter(chat_id=player.telegram_id).delete()
    Prompt.objects.filter(seat__player=player).delete()
    ChatState.objects.filter(pk=player.telegram_id).delete()
    WaitingPress.objects.filter(user_id=player.telegram_id).delete()
    seats = player.seats.values_list("name", "game__group__chat_id")
    names = {escape(name, quote=False) for name in (player.name, *(name for name, _chat in seats))}
    their_groups = {chat_id for _name, chat_id in seats}
    # Every other kind is drawn when it is sent, from what is stored then.
    written_out = Delivery.objects.filter(kind__in=[Say.tag, AdminLookup.tag, MemberLookup.tag])
    stored: list[tuple[Delivery | WaitingCommand, object]] = [
        *((delivery, delivery.payload) for delivery in written_out),
        *((each, [each.message, each.members]) for each in WaitingCommand.objects.all()),
    ]
    for row, content in stored:
        words = msgspec.json.encode(content).decode().replace("\N{WORD JOINER}", "")
        # Only in their own groups, or a common word for a name would empty everyone's queue.
        is_named = row.chat_id in their_groups and any(name in words for name in names)
        if is_named or str(player.telegram_id) in words:
            row.delete()
