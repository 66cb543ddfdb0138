"""Asking to hear of a group's next game, and who is told of which."""

from datetime import datetime, timedelta

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Game, Group, Notice, NoticeKind, Player, Seat, Status
from games.models.loaded_game import LoadedGame
from games.refused import Refused
from games.services.seating import lobby
from games.waiting.models import GameRequest, Summons, SummonsKind

MOST_IN_A_GROUP = 2000
MOST_OF_A_PLAYER = 40
# Nobody is told of a lobby or a seat that has not lasted this long.
GRACE = timedelta(seconds=5)
# One that is gone so soon after they were told was a false alarm, and uses no request up.
FALSE_ALARM = timedelta(minutes=10)
# For this long, whoever raised a false alarm cannot call the same people again.
DISTRUST = timedelta(days=1)


def ask(group: Group, player: Player, *, missed: Game | None = None) -> None:
    """Asking again keeps their place. Missing another game puts them at the end of its list."""
    theirs = GameRequest.objects.filter(group=group, player=player)
    same = theirs.filter(missed=missed) if missed else theirs
    # Only another press of Join shows that they are still there for a seat.
    if same.update(told_of=None, told_by=[], asked_at=timezone.now() if missed else F("asked_at")):
        return
    withdraw(group, player)
    if standing().filter(player=player).count() >= MOST_OF_A_PLAYER:
        raise Refused(_("You are waiting in too many groups. Send me /nextgame to drop some."))
    if GameRequest.objects.filter(group=group).count() >= MOST_IN_A_GROUP:
        raise Refused(_("Too many people are waiting in this group."))
    GameRequest.objects.create(group=group, player=player, missed=missed)


def withdraw(group: Group, player: Player) -> bool:
    """From the waiting list too. Returns whether there was anything to withdraw."""
    return drop(GameRequest.objects.filter(group=group, player=player))


def of_member(chat_id: int, telegram_id: int) -> QuerySet[GameRequest]:
    return GameRequest.objects.filter(group__chat_id=chat_id, player__telegram_id=telegram_id)


def take_off_list(theirs: QuerySet[GameRequest]) -> None:
    """They still hear of the next game that they may join."""
    Game.objects.filter(pk__in=theirs.values("missed"), status=Status.LOBBY).touch(timezone.now())
    theirs.update(missed=None)


def drop(requests: QuerySet[GameRequest]) -> bool:
    missed = list(requests.values_list("missed", flat=True))
    if missed:
        Game.objects.filter(pk__in=missed, status=Status.LOBBY).touch(timezone.now())
        requests.delete()
    return bool(missed)


def standing() -> QuerySet[GameRequest]:
    """The requests that are not used up."""
    soon = OuterRef("told_at") + FALSE_ALARM
    came_back = Notice.objects.filter(
        game=OuterRef("told_of"), kind=NoticeKind.RETURNED, at__range=(OuterRef("told_at"), soon)
    )
    closed = Q(told_of__status=Status.CLOSED, told_of__finished_at__lte=F("told_at") + FALSE_ALARM)
    return GameRequest.objects.filter(Q(told_of=None) | closed | Exists(came_back))


def groups_awaited(telegram_id: int) -> list[Group]:
    theirs = standing().filter(player__telegram_id=telegram_id)
    return list(Group.objects.filter(pk__in=theirs.values("group")).order_by("pk"))


def note_opening(loaded: LoadedGame, by_id: int | None) -> None:
    """A lobby has opened, or a seat is on offer."""
    in_group = GameRequest.objects.filter(group=loaded.game.group)
    if loaded.is_solo or not in_group.exists():
        return
    settled = in_group.filter(told_at__lt=timezone.now() - FALSE_ALARM)
    settled.exclude(pk__in=standing()).exclude(missed__status=Status.LOBBY).delete()
    Summons.objects.create(game=loaded.game, kind=SummonsKind.OPENING, player_id=by_id)


def to_tell(game: Game, by_id: int, only: Player | None = None) -> list[int]:
    """Their Telegram ids, in order: first those who have missed a game."""
    requests = standing().filter(group=game.group).exclude(player__reachable=False)
    if only:
        requests = requests.filter(player=only)
    in_order = requests.alias(is_later=Q(missed=None)).order_by("is_later", "pk")
    rows = in_order.values_list("player__telegram_id", "told_at", "told_by")
    lately = {user: set(_lately(told_by, at)) for user, at, told_by in rows if user}
    aliases = _may_be(by_id, game, among=set().union(*lately.values()))
    return [user for user, callers in lately.items() if not callers & aliases]


def _may_be(player_id: int, game: Game, *, among: set[int]) -> set[int]:
    """After /forgetme a person returns under a new id, with no game played in the group."""
    played = Seat.objects.filter(player=player_id, game__group=game.group, position__isnull=False)
    if not among or played.exists():
        return {player_id}
    forgotten = Player.objects.filter(pk__in=among, is_forgotten=True)
    return {player_id, *forgotten.values_list("pk", flat=True)}


def note_told(game: Game, player: Player, by_id: int, at: datetime) -> None:
    for request in GameRequest.objects.filter(group=game.group, player=player):
        GameRequest.objects.filter(pk=request.pk).update(
            told_of=game, told_at=at, told_by=[*_lately(request.told_by, request.told_at), by_id]
        )


def is_open_to(loaded: LoadedGame, player: Player) -> bool:
    """Whether it has a seat that they could ask for now."""
    if loaded.is_playing:
        is_free = any(seat.vacancy and not seat.volunteer_id for seat in loaded.seats)
        has_seat = is_free and not loaded.board.deserted
    else:
        has_seat = lobby.has_room(loaded)
    return has_seat and not loaded.has_sat(player) and is_welcome(loaded, player)


def is_welcome(loaded: LoadedGame, player: Player) -> bool:
    try:
        lobby.require_may_sit(loaded, player)
    except Refused:
        return False
    return not player.wants_forgetting


def _lately(told_by: list[int], told_at: datetime | None) -> list[int]:
    return told_by if told_at and timezone.now() - told_at < DISTRUST else []
