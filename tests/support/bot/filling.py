"""What the tests of requests, waiting lists and start times share."""

from games.models import Game
from games.models.loaded_game import LoadedGame
from tests.support.bot.conduct import member


def members(party, count, **profile):
    return [member(party, f"{letter}late", **profile) for letter in "KLMNOPQRSTUVWXYZ"[:count]]


def heard(user, words):
    """The private messages that have these words."""
    return [message for message in user.chat.bot_messages if words in message.text]


def newest_game():
    return LoadedGame.read(Game.objects.latest("pk").pk)


def seated_ids(loaded):
    return {seat.player.telegram_id for seat in loaded.seats}
