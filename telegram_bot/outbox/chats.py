"""What happens to chats: they move, shut the bot out, and let it back in."""

from collections.abc import Iterable
from datetime import timedelta

from django.conf import settings
from django.db.models import ForeignObjectRel, Q
from django.utils import timezone

from games.models import Game, Group, Player, Status
from games.models.game import LIVE, GameQuerySet
from games.models.loaded_game import LoadedGame
from games.services import clock
from telegram_bot.models import Delivery, Lane, Priority, Telling
from telegram_bot.outbox.queuing import delivery, queue

UPGRADE_REMEMBERED = timedelta(minutes=5)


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


def anyone_sleeps_in(chat_id: int) -> bool:
    """Whether a message to this group would wake someone who is in a game there."""
    if chat_id > 0:
        return False
    now = timezone.now()
    return any(
        clock.anyone_sleeps(loaded, now) for loaded in LoadedGame.read_all(live_games(chat_id))
    )


def migrate(old_id: int, new_id: int) -> None:
    """A group became a supergroup. Telegram says so three times, in any order."""
    _forward_deliveries(old_id, new_id)
    until = timezone.now() + UPGRADE_REMEMBERED
    queue([delivery("upgraded", new_id, Priority.SPARE, key="", due_at=until)])
    group = Group.objects.select_for_update(no_key=True).filter(chat_id=old_id).first()
    if group is None:
        return
    if newcomer := Group.objects.filter(chat_id=new_id).first():
        _merge(newcomer, into=group)
    group.chat_id, group.former_chat_id = new_id, old_id
    group.save()
    untold = Telling.objects.filter(game__group=group).values("game")
    for loaded in LoadedGame.lock_all(group.games.filter(Q(status__in=LIVE) | Q(pk__in=untold))):
        # Message ids do not carry over.
        Telling.objects.filter(game=loaded.game).update(message_id=None, pinned_id=None)
        loaded.announce() if loaded.game.is_live else loaded.touch()
        loaded.save()


def _forward_deliveries(old_id: int, new_id: int) -> None:
    """Replies and announcements still go out. Whatever points at an old message cannot."""
    waiting = Delivery.objects.filter(chat_id=old_id)
    taken = Delivery.objects.filter(chat_id=new_id).values("key")
    for each in waiting.exclude(priority=Priority.SPARE).exclude(key__in=taken):
        if not each.payload.get("replacing"):
            waiting.filter(pk=each.pk).update(chat_id=new_id)
    waiting.delete()


def _merge(newcomer: Group, *, into: Group) -> None:
    """Someone used the bot in the supergroup before any sign of the move arrived."""
    taken = into.games.filter(status__in=LIVE).values("topic")
    for loaded in LoadedGame.lock_all(newcomer.games.filter(status__in=LIVE, topic__in=taken)):
        loaded.game.shares_topic = True
        loaded.save()
    Game.objects.filter(group=newcomer).move_to(into)
    for relation in Group._meta.get_fields(include_hidden=True):
        if relation.related_model is Game:
            continue
        if isinstance(relation, ForeignObjectRel) and not relation.many_to_many:
            rows = relation.field.model._base_manager.filter(**{relation.field.name: newcomer})
            rows.update(**{relation.field.name: into})
    newcomer.delete()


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
    Lane.objects.filter(pk=chat_id).update(may_pin=True)


def move_topic_games(chat_id: int, topic: int, *, displaced: bool) -> None:
    """Games go on in General while their topic is closed or gone."""
    for loaded in LoadedGame.lock_all(
        live_games(chat_id).filter(topic=topic, displaced=not displaced)
    ):
        loaded.game.displaced = displaced
        post_again(loaded)


def post_again(loaded: LoadedGame) -> None:
    """The game's message is out of reach, and with it the buttons."""
    if loaded.game.deadline:
        clock.hold(loaded, timezone.now())
    elif loaded.game.is_live:
        loaded.announce()
    loaded.save()
