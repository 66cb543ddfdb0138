"""Knowing who people are, and forgetting it when they ask."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_noop

from games.jobs.held import discard_naming
from games.jobs.queuing import redo_without
from games.models import Game, Group, Kick, Player, Seat
from games.models.game import LIVE, GameQuerySet
from games.services import hooks
from games.services.people.notebooks import erase_notes
from games.wording.names import readable

FORGOTTEN_NAME = gettext_noop("Former player")
TIME_TO_TELL = timedelta(minutes=1)


def new_record_key() -> str:
    return secrets.token_hex(8)


def remember_player(*, telegram_id: int, name: str, username: str, language: str) -> Player:
    seen = {
        "name": readable(name)[:200] or username or "Player",
        "username": username,
        "telegram_language": language,
    }
    player, _created = Player.objects.get_or_create(
        telegram_id=telegram_id, defaults={**seen, "record_key": new_record_key}
    )
    # Telegram leaves the language out of some updates.
    seen["telegram_language"] = language or player.telegram_language
    if changed := [field for field, value in seen.items() if getattr(player, field) != value]:
        for field in changed:
            setattr(player, field, seen[field])
        player.save(update_fields=changed)
    return player


def live_games_of(player: Player) -> GameQuerySet:
    """The lobbies and games in which they hold a seat."""
    held = player.seats.filter(until_step=None).values("game")
    return Game.objects.filter(pk__in=held, status__in=LIVE).order_by("pk")


def erase_the_waiting() -> None:
    """Those whose last game ended long enough ago for them to have been told."""
    lately = timezone.now() - TIME_TO_TELL
    waiting = Player.objects.filter(wants_forgetting=True).exclude(seats__game__status__in=LIVE)
    for pk in waiting.exclude(seats__game__finished_at__gt=lately).values_list("pk", flat=True):
        with transaction.atomic():
            still = Player.objects.filter(pk=pk, wants_forgetting=True)
            for player in still.select_for_update(no_key=True):
                erase_if_free(player)


def erase_if_free(player: Player) -> bool:
    """Erase someone who asked for it, unless a live game still shows their name."""
    if player.seats.filter(game__status__in=LIVE).exists():
        return False
    # Or being forgotten would be a way back into that game.
    if player.kicks.filter(holds=True, game__status__in=LIVE).exists():
        return False
    for each in hooks.installed():
        each.erasing(player)
    erase_notes(player)
    discard_naming(player)
    # Their private chat is a group of one, under their name and id.
    for chat in Group.objects.filter(chat_id=player.telegram_id or 0):
        Group(pk=chat.pk, title=FORGOTTEN_NAME, is_private=True).save()
    name = f"{FORGOTTEN_NAME} #{player.pk}"
    player.seats.update(name=name)
    Kick.objects.filter(Q(player=player) | Q(by=player)).update(reason="")
    Game.objects.filter(seats__player=player).revise()
    Game.objects.filter(seats__volunteer=player, status__in=LIVE).touch(timezone.now())
    Seat.objects.filter(volunteer=player).update(volunteer=None)
    Player(pk=player.pk, name=name, record_key=player.record_key, is_forgotten=True).save()
    redo_without(player)
    return True
