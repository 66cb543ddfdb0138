"""What happens to chats: they shut the bot out, let it back in, and lose its messages."""

from collections.abc import Iterable

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from games.models import Game, Group, Player, Seat, Status
from games.models.game import LIVE, GameQuerySet
from games.models.loaded_game import LoadedGame
from games.services import clock
from telegram_bot.models import ChatState, Delivery, Priority


def find_group(chat_id: int) -> Group | None:
    return Group.objects.filter(Q(chat_id=chat_id) | Q(former_chat_id=chat_id)).first()


def is_allowed(chat_id: int) -> bool:
    allowed = settings.TELEGRAM_ALLOWED_GROUPS
    if not allowed or chat_id in allowed:
        return True
    return Group.objects.filter(chat_id=chat_id, former_chat_id__in=allowed).exists()


def place_of(game: Game) -> tuple[int, int]:
    """The chat and the topic in which a game is told."""
    assert game.group is not None
    return game.group.chat, 0 if game.displaced else game.topic


def live_games(chat_id: int) -> GameQuerySet:
    return Game.objects.filter(group__chat_id=chat_id, status__in=LIVE).order_by("pk")


def games_of_member(chat_id: int, user_id: int) -> list[LoadedGame]:
    """Those here in which they sit or have offered to, locked."""
    theirs = Q(player__telegram_id=user_id) | Q(volunteer__telegram_id=user_id)
    live = live_games(chat_id)
    seats = Seat.objects.filter(theirs, game__in=live, until_step=None)
    return LoadedGame.lock_all(live.filter(pk__in=seats.values("game")))


def anyone_sleeps_in(chat_id: int) -> bool:
    """Whether a message to this group would wake someone who is in a game there."""
    if chat_id > 0:
        return False
    now = timezone.now()
    return any(
        clock.anyone_sleeps(loaded, now) for loaded in LoadedGame.read_all(live_games(chat_id))
    )


def shut_out(chat_id: int) -> None:
    """The bot cannot post. Clocks stop until their steps have been posted again."""
    Delivery.objects.filter(chat_id=chat_id).exclude(priority=Priority.STEP).delete()
    if chat_id > 0:
        Player.objects.filter(telegram_id=chat_id).update(reachable=False)
    running = live_games(chat_id).filter(status=Status.PLAYING, deadline__isnull=False)
    for loaded in LoadedGame.lock_all(running):
        post_again(loaded)


def try_again_now(chat_ids: Iterable[int]) -> None:
    """These chats have shown a sign of life, so the bot may have been let back in."""
    Delivery.objects.filter(chat_id__in=chat_ids, priority=Priority.STEP, failures__gt=0).update(
        due_at=timezone.now()
    )


def rights_changed(chat_id: int) -> None:
    ChatState.objects.filter(pk=chat_id).update(may_pin=True)


def move_topic_games(chat_id: int, topic: int, *, displaced: bool) -> None:
    """Games go on in General while their topic is closed or gone."""
    for loaded in LoadedGame.lock_all(
        live_games(chat_id).filter(topic=topic, displaced=not displaced)
    ):
        loaded.game.displaced = displaced
        post_again(loaded)


def replace_lost_message(game_id: int) -> None:
    if loaded := LoadedGame.lock(game_id):
        post_again(loaded)


def post_again(loaded: LoadedGame) -> None:
    """The game's message is out of reach, and with it the buttons."""
    if loaded.game.deadline:
        clock.hold(loaded, timezone.now())
    elif loaded.game.is_live:
        loaded.announce()
    loaded.save()
