"""Which game a command is about. A chat holds several when topics are closed or switched off."""

from collections.abc import Container

from telegram import Chat, Message, User

from games.models import Game, Group, Seat, Status
from games.models.game import LIVE
from telegram_bot.models import ToldSoFar
from telegram_bot.outbox.chats import place_of


def games_in(group: Group, chat: Chat, topic: int) -> list[Game]:
    live = group.games.filter(status__in=LIVE).order_by("shares_topic", "displaced", "topic")
    return [game for game in live if topic in (game.topic, place_of(game)[1]) or not chat.is_forum]


def games_played_in_private(user: User) -> list[Game]:
    """Those of groups that they were thrown out of."""
    seats = Seat.objects.filter(player__telegram_id=user.id, until_step=None, thrown_out=True)
    return list(Game.objects.filter(pk__in=seats.values("game"), status=Status.PLAYING))


def narrowed(games: list[Game], replied_to: Message | None, sender: User | None) -> list[Game]:
    """By the game's message or the player that is replied to, and else by the sender's seat."""
    if len(games) < 2:
        return games
    clues: list[Container[int]] = []
    if replied_to:
        told = ToldSoFar.objects.filter(game__in=games, message_id=replied_to.message_id)
        clues.append(set(told.values_list("game", flat=True)))
    for user in filter(None, (replied_to and replied_to.from_user, sender)):
        sat = Seat.objects.filter(game__in=games, player__telegram_id=user.id)
        clues.append(set(sat.values_list("game", flat=True)))
    for clue in clues:
        if meant := [game for game in games if game.pk in clue]:
            return meant
    return games
