"""Players who leave a group, are removed from it, and come back. Telegram may say each twice."""

from django.db.models import Q
from telegram import ChatMember, ChatMemberUpdated, User

from games import removals, substitutes
from games.models import Seat, Vacancy
from games.table import Table
from telegram_bot import chats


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
    for table in _tables_of(chat_id, user):
        if seat := table.seat_of_user(user.id):
            removals.let_back_in(table, seat)
        table.save()


def note_departure(chat_id: int, user: User, *, by: User | None) -> None:
    for table in _tables_of(chat_id, user):
        substitutes.withdraw_volunteer(table, user.id)
        seat = table.seat_of_user(user.id)
        if seat and by and by.id == user.id:
            substitutes.give_up_seat(table, seat, Vacancy.LEFT)
        elif seat:
            removals.throw_out(table, seat, impartial=_is_impartial(by, table))
        table.save()


def _is_impartial(user: User | None, table: Table) -> bool:
    """Anonymous admins act through a bot's account, and a moderation bot acts for anyone."""
    if user is None or user.is_bot:
        return False
    return all(seat.player.telegram_id != user.id for seat in table.stints)


def _tables_of(chat_id: int, user: User) -> list[Table]:
    theirs = Q(player__telegram_id=user.id) | Q(volunteer__telegram_id=user.id)
    live = chats.live_games(chat_id)
    seats = Seat.objects.filter(theirs, game__in=live, until_step=None)
    return Table.lock_all(live.filter(pk__in=seats.values("game")))
