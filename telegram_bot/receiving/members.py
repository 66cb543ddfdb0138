"""Players who leave a group, are removed or muted, and come back. Telegram may say each twice."""

from telegram import ChatMemberUpdated, User

from games.models import Vacancy
from games.models.loaded_game import LoadedGame
from games.services.seating import removals, substitutes
from games.waiting import requests
from telegram_bot.outbox import chats, known_admins
from telegram_bot.outbox.lookups import admission
from telegram_bot.outbox.lookups.members import is_admin, is_in_chat, may_post


def note_member(change: ChatMemberUpdated) -> None:
    chat_id, old, new = change.chat.id, change.old_chat_member, change.new_chat_member
    if is_in_chat(new):
        if is_admin(new) != is_admin(old):
            known_admins.note_admin(chat_id, new.user.id, is_admin=is_admin(new))
        note_arrival(chat_id, new.user)
    elif is_in_chat(old):
        note_departure(chat_id, new.user, by=change.from_user)
    if not may_post(new) and (may_post(old) or not is_in_chat(new)):
        admission.turn_away(chat_id, new.user.id, is_only_muted=is_in_chat(new))


def note_arrival(chat_id: int, user: User) -> None:
    for loaded in chats.games_of_member(chat_id, user.id):
        if seat := loaded.seat_of_user(user.id):
            removals.let_back_in(loaded, seat)
        loaded.save()


def note_departure(chat_id: int, user: User, *, by: User | None) -> None:
    requests.drop(requests.of_member(chat_id, user.id))
    known_admins.note_admin(chat_id, user.id, is_admin=False)
    for loaded in chats.games_of_member(chat_id, user.id):
        substitutes.withdraw_volunteer(loaded, user.id)
        seat = loaded.seat_of_user(user.id)
        if seat and by and by.id == user.id:
            substitutes.give_up_seat(loaded, seat, Vacancy.LEFT)
        elif seat:
            removals.throw_out(loaded, seat, impartial=_is_impartial(by, loaded))
        loaded.save()


def _is_impartial(user: User | None, loaded: LoadedGame) -> bool:
    """Anonymous admins act through a bot's account, and a moderation bot acts for anyone."""
    if user is None or user.is_bot:
        return False
    return all(seat.player.telegram_id != user.id for seat in loaded.stints)
