"""The Players tab's questions: are these two rows one person?"""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest

from games.access.search import is_id
from games.jobs.long_writes import turn
from games.leagues.admin.page import user_of
from games.leagues.models import PossibleDouble, Season
from games.leagues.services.locks import lock_open_season
from games.leagues.services.people.directory import organiser_labels
from games.leagues.services.people.merging.doubles import look_for_doubles, reject, waiting_doubles
from games.leagues.services.people.merging.merges import SAME_PERSON, merge
from games.leagues.services.people.spelling import name_key
from games.refused import Refused

SHOWN = 40
# A larger season is not searched each time that its tab is opened, but only after an upload.
_QUICK_TO_SEARCH = 2_000


class DoublesCard(NamedTuple):
    # The question's id and the two labels.
    rows: list[tuple[int, str, str]]
    more: int
    # The questions in which the names are the same, and neither row is in another.
    plain: list[int]


def to_confirm(season: Season, *, listed: int) -> DoublesCard | None:
    if season.is_closed:
        return None
    if listed <= _QUICK_TO_SEARCH:
        look_for_doubles(season.league)
    waiting = list(waiting_doubles(season.league).select_related("player", "into"))
    times = Counter(row for each in waiting for row in (each.player_id, each.into_id))
    shown = waiting[:SHOWN]
    labels = organiser_labels(
        season.league_id, (row for each in shown for row in (each.player_id, each.into_id))
    )
    plain = [
        each.pk
        for each in shown
        if times[each.player_id] == times[each.into_id] == 1
        and name_key(each.player.name) == name_key(each.into.name)
    ]
    rows = [(each.pk, labels[each.player_id], labels[each.into_id]) for each in shown]
    return DoublesCard(rows, len(waiting) - len(shown), plain)


def buttons(request: HttpRequest, season: Season) -> dict[str, tuple[Callable[[], None], str]]:
    def asked() -> QuerySet[PossibleDouble]:
        lock_open_season(season)
        ids = list(filter(is_id, request.POST.getlist("id")[:SHOWN]))
        if not (still_open := waiting_doubles(season.league).filter(pk__in=ids)):
            raise Refused("That has already been answered.")
        return still_open

    @turn()
    def same() -> None:
        for each in asked():
            merge(season, each.player, each.into, reason=SAME_PERSON, by=user_of(request))

    @turn()
    def different() -> None:
        reject(asked())

    return {
        "same": (same, "Merged. To undo it, tap their name."),
        "different": (different, "They stay apart, and you will not be asked again."),
    }
