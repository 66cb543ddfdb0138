"""Players who leave a group, are removed from it, and come back. Telegram may say each twice."""

from collections.abc import Iterator

from telegram import ChatMember, ChatMemberUpdated, User

from games import removals
from games.models import Player, Seat, Vacancy
from games.substitutes import give_up_seat
from games.table import Table
from telegram_bot import chats
from telegram_bot.receiving.requests import player_for


def is_in_chat(member: ChatMember) -> bool:
    """Someone who is restricted stays so after they have left."""
    is_gone = member.status in (ChatMember.LEFT, ChatMember.BANNED)
    return not is_gone and getattr(member, "is_member", True)


def note_member(change: ChatMemberUpdated) -> None:
    user, is_in = change.new_chat_member.user, is_in_chat(change.new_chat_member)
    if is_in:
        note_arrival(change.chat.id, user)
    elif is_in_chat(change.old_chat_member):
        note_departure(change.chat.id, user, by=change.from_user)


def note_arrival(chat_id: int, user: User) -> None:
    for table, seat in _seats(chat_id, user):
        removals.let_back_in(table, seat)


def note_departure(chat_id: int, user: User, *, by: User | None) -> None:
    for table, seat in _seats(chat_id, user):
        if by and by.id == user.id:
            give_up_seat(table, seat, Vacancy.LEFT)
        else:
            removals.throw_out(table, seat, by=_person(by))


def _person(user: User | None) -> Player | None:
    """Anonymous admins act through a bot's account, and a moderation bot acts for anyone."""
    return player_for(user) if user and not user.is_bot else None


def _seats(chat_id: int, user: User) -> Iterator[tuple[Table, Seat]]:
    """Each table is locked, and saved once the caller has changed it."""
    held = Seat.objects.filter(player__telegram_id=user.id, until_step=None).values("game")
    for table in Table.lock_all(chats.live_games(chat_id).filter(pk__in=held)):
        if seat := table.seat_of_user(user.id):
            yield table, seat
            table.save()
