"""Which game a command is about.

A group's chat holds several when one had a start time, or topics are closed or switched off. A
private chat tells of all that its person is in.
"""

from collections.abc import Container

from django.utils.translation import gettext as _
from telegram import Chat, Message, MessageEntity, User

from games.facts.gathering import game_facts
from games.facts.public import GameFacts
from games.models import Game, Group, Player, Seat
from games.models.game import LIVE
from games.models.loaded_game import LoadedGame
from games.refused import Refused
from games.services.actions.checks import require_welcome_in_private
from telegram_bot.models import Prompt, ToldSoFar
from telegram_bot.outbox.chats import place_of
from telegram_bot.screens.markup import BUTTON_DATA
from telegram_bot.screens.seat.where import place_name

# Only for these does a seat in a lobby for later show that it is meant, and not the game now on.
_ABOUT_A_LOBBY = ("leave", "begin", "kick")


class NeedsChoice(Exception):
    """Undoes a private command, which is run again once its sender has chosen one of `games`."""

    def __init__(self, games: list[GameFacts]) -> None:
        self.games = games


def games_in(group: Group, chat: Chat, topic: int) -> list[Game]:
    live = group.games.filter(status__in=LIVE).order_by("shares_topic", "displaced", "topic")
    return [game for game in live if topic in (game.topic, place_of(game)[1]) or not chat.is_forum]


def in_private(
    user: User, replied_to: Message | None, *, any_game: bool, chosen_id: int | None
) -> list[Game]:
    """One game or none. Raises NeedsChoice rather than guess."""
    held = Seat.objects.filter(player__telegram_id=user.id, until_step=None).values("game")
    own = LoadedGame.read_all(Game.objects.filter(pk__in=held, status__in=LIVE).order_by("pk"))
    reached = [loaded for loaded in own if _can_be_meant(loaded, user, any_game=any_game)]
    is_reply = replied_to is not None and bool(replied_to.from_user and replied_to.from_user.is_bot)
    if chosen_id is None and replied_to and is_reply:
        chosen_id = _game_of(replied_to, own)
    if chosen_id is not None:
        chosen = next((loaded for loaded in own if loaded.game.pk == chosen_id), None)
        if chosen is None:
            raise Refused(_("You are no longer in that game. /games lists your games."))
        if any_game and not chosen.is_solo:
            require_welcome_in_private(chosen, Player.objects.get(telegram_id=user.id))
        return [chosen.game] if chosen in reached else []
    # They may mean a game that they have left or, by a reply that cannot be placed, one now over.
    choices = own if any_game else reached
    if reached and (len(choices) > 1 or is_reply):
        raise NeedsChoice([game_facts(loaded) for loaded in choices])
    return [loaded.game for loaded in reached]


def in_group(
    games: list[Game], command: str, replied_to: Message | None, sender: User | None
) -> list[Game]:
    """By the game's message or the player that is replied to, and else by the sender's seat."""
    if len(games) < 2:
        return games
    # In a topic, a message that replies to nothing points at the topic's first message.
    if replied_to and replied_to.forum_topic_created:
        replied_to = None
    clues: list[Container[int]] = []
    if replied_to:
        told = ToldSoFar.objects.filter(game__in=games, message_id=replied_to.message_id)
        clues.append(set(told.values_list("game", flat=True)))
    for user in filter(None, (replied_to and replied_to.from_user, sender)):
        sat = Seat.objects.filter(game__in=games, player__telegram_id=user.id)
        seats = dict(sat.values_list("game", "game__starts_at"))
        if command in _ABOUT_A_LOBBY or None in seats.values():
            clues.append(seats)
    meant = next(filter(None, ([each for each in games if each.pk in c] for c in clues)), games)
    # A lobby for later gives way to a game that is on, unless the wrong guess would end that.
    now_on = [game for game in meant if game.starts_at is None]
    return now_on if now_on and command != "cancel" else meant


def _can_be_meant(loaded: LoadedGame, user: User, *, any_game: bool) -> bool:
    seat = loaded.seat_of_user(user.id)
    assert seat is not None
    return loaded.is_solo or (seat.is_welcome_in_private if any_game else seat.plays_in_private)


def _game_of(message: Message, own: list[LoadedGame]) -> int | None:
    """By the buttons of one of our private messages, its stored id, or the place that it names."""
    rows = message.reply_markup.inline_keyboard if message.reply_markup else ()
    data = (BUTTON_DATA.fullmatch(str(each.callback_data)) for row in rows for each in row)
    prompts = Prompt.objects.filter(
        seat__player__telegram_id=message.chat.id, message_id=message.message_id
    )
    emphasised = {
        *message.parse_entities([MessageEntity.BOLD]).values(),
        *message.parse_caption_entities([MessageEntity.BOLD]).values(),
    }
    # Telegram's dates are in whole seconds.
    older = (each for each in own if each.game.created_at.replace(microsecond=0) <= message.date)
    clues = (
        {int(fields[2]) for fields in data if fields} - {0},
        set(prompts.values_list("seat__game", flat=True)),
        {each.game.pk for each in older if place_name(game_facts(each)) in emphasised},
    )
    return next((clue.pop() for clue in clues if len(clue) == 1), None)
