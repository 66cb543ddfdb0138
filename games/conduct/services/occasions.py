"""Which game a report is about."""

from collections.abc import Collection, Sequence
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Game, Group, Player, Status
from games.models.game import LIVE
from games.models.loaded_game import LoadedGame
from games.refused import Refused
from games.services.people.leading_names import as_typed, split_name
from games.wording.lists import either
from games.wording.names import LONGEST, inert, isolated, shortened

JUST_ENDED = timedelta(hours=1)
LATELY = timedelta(days=7)
MOST_GAMES = 50
MOST_GROUPS_NAMED = 10


def game_in_group(group: Group, player: Player, here: Collection[Game]) -> LoadedGame | None:
    """One that they are in, or have just played. Else the one in the chat or topic, `here`."""
    recent = _live_or_ended_within(group.games.all(), JUST_ENDED)
    games = [
        each for each in LoadedGame.read_all(recent) if each.has_sat(player) or each.game in here
    ]
    return max(
        games,
        key=lambda each: (each.is_playing, each.has_sat(player), each.game in here, each.game.pk),
        default=None,
    )


def recent_games_of(reporter: Player) -> list[LoadedGame]:
    """In groups that the bot can ask for their admins."""
    theirs = Game.objects.filter(
        pk__in=reporter.seats.values("game"), group__is_private=False, group__chat_id__isnull=False
    )
    return LoadedGame.read_all(_live_or_ended_within(theirs, LATELY))


def shared_game(games: Sequence[LoadedGame], player: Player, typed: str) -> tuple[LoadedGame, str]:
    """The latest with them, and the words, which may begin with the name of its group."""
    shared = [each for each in games if each.has_sat(player)]
    named, rest = split_name(
        typed, lambda name: [each for each in shared if name in map(as_typed, _titles(each))]
    )
    meant = named or [each for each in shared if each.game.is_live] or shared[:1]
    if not named and len({each.game.group_id for each in meant}) > 1:
        titles = list(dict.fromkeys(isolated(inert(_titles(each)[1])) for each in meant))
        text = _("In which group? Put %(groups)s after the name.")
        raise Refused(text % {"groups": either(titles[:MOST_GROUPS_NAMED])})
    latest = max(meant, key=lambda each: (each.is_playing, each.game.pk))
    is_one_group = len({each.game.group_id for each in shared}) == 1
    return latest, typed if is_one_group else rest


def _titles(loaded: LoadedGame) -> tuple[str, str]:
    title = str(loaded.game.group)
    return title, shortened(title, 2 * LONGEST)


def _live_or_ended_within(games: QuerySet[Game], time: timedelta) -> QuerySet[Game]:
    recent = games.filter(Q(status__in=LIVE) | Q(finished_at__gt=timezone.now() - time))
    newest = recent.exclude(status=Status.CLOSED).order_by("-pk").values_list("pk", flat=True)
    return Game.objects.filter(pk__in=list(newest[:MOST_GAMES])).order_by("-pk")
