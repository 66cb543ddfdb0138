"""Players who leave a group, are removed from it, and come back. Telegram may say each twice."""

from django.db.models import Q
from telegram import ChatMember, ChatMemberUpdated, User

from games.models import Seat, Vacancy
from games.models.loaded_game import LoadedGame
from games.services.seating import removals, substitutes
from telegram_bot.outbox import chats, known_admins


def is_in_chat(member: ChatMember) -> bool:
    """Someone who is restricted stays so after they have left."""
    is_gone = member.status in (ChatMember.LEFT, ChatMember.BANNED)
    return not is_gone and getattr(member, "is_member", True)


def note_member(change: ChatMemberUpdated) -> None:
    user, is_in = change.new_chat_member.user, is_in_chat(change.new_chat_member)
    is_admin = _is_admin(change.new_chat_member)
    if is_in and is_admin != _is_admin(change.old_chat_member):
        known_admins.note_admin(change.chat.id, user.id, is_admin=is_admin)
    if is_in:
        note_arrival(change.chat.id, user)
    elif is_in_chat(change.old_chat_member):
        note_departure(change.chat.id, user, by=change.from_user)


def note_arrival(chat_id: int, user: User) -> None:
    for loaded in _games_of(chat_id, user):
        if seat := loaded.seat_of_user(user.id):
            removals.let_back_in(loaded, seat)
        loaded.save()


def note_departure(chat_id: int, user: User, *, by: User | None) -> None:
    known_admins.note_admin(chat_id, user.id, is_admin=False)
    for loaded in _games_of(chat_id, user):
        substitutes.withdraw_volunteer(loaded, user.id)
        seat = loaded.seat_of_user(user.id)
        if seat and by and by.id == user.id:
            substitutes.give_up_seat(loaded, seat, Vacancy.LEFT)
        elif seat:
            removals.throw_out(loaded, seat, impartial=_is_impartial(by, loaded))
        loaded.save()


def _is_admin(member: ChatMember) -> bool:
    return member.status in (ChatMember.OWNER, ChatMember.ADMINISTRATOR)


def _is_impartial(user: User | None, loaded: LoadedGame) -> bool:
    """Anonymous admins act through a bot's account, and a moderation bot acts for anyone."""
    if user is None or user.is_bot:
        return False
    return all(seat.player.telegram_id != user.id for seat in loaded.stints)


def _games_of(chat_id: int, user: User) -> list[LoadedGame]:
    theirs = Q(player__telegram_id=user.id) | Q(volunteer__telegram_id=user.id)
    live = chats.live_games(chat_id)
    seats = Seat.objects.filter(theirs, game__in=live, until_step=None)
    return LoadedGame.lock_all(live.filter(pk__in=seats.values("game")))
