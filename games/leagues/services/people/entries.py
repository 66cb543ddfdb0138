"""Who is in a season: registration, approval, withdrawal and the roster."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.access.id_in import IdIn
from games.jobs.long_writes import turn
from games.leagues.models import (
    UNPUBLISHED,
    CheckIn,
    Entry,
    EntryRule,
    EntryState,
    News,
    NewsKind,
    Season,
)
from games.leagues.services import limits
from games.leagues.services.locks import lock_open_season
from games.leagues.services.people.identity import Identities
from games.models import Player
from games.refused import Refused

_OUT = (EntryState.WITHDRAWN, EntryState.REMOVED)


@transaction.atomic
def enter(season: Season, player: Player) -> EntryState:
    """A player's own request, made in one of the league's groups."""
    lock_open_season(season)
    entry, now = season.entries.filter(player=player).first(), timezone.now()
    if entry and entry.state in (EntryState.ENTERED, EntryState.PENDING):
        return EntryState(entry.state)
    if entry and entry.state == EntryState.REMOVED:
        raise Refused(_("An organiser has turned down your entry. Ask them about it."))
    is_late = season.entry != EntryRule.OPEN and not season.late_entry and now >= season.starts_at
    # They may be on the roster under a name that the organiser has yet to confirm.
    may_be_listed = is_late and _may_be_a_guest(season, player)
    if (is_late and not may_be_listed) or (season.ends_at and now >= season.ends_at):
        raise Refused(_("Entry has closed. An organiser can still add you."))
    must_wait = season.entry == EntryRule.APPROVAL or may_be_listed
    state = EntryState.PENDING if must_wait else EntryState.ENTERED
    _set_state(season, [player.pk], state, now)
    if state == EntryState.PENDING:
        News.objects.create(kind=NewsKind.PENDING, season=season)
    return state


@transaction.atomic
def withdraw(season: Season, player: Player) -> None:
    lock_open_season(season)
    state = season.entries.filter(player=player).values_list("state", flat=True).first()
    if state == EntryState.REMOVED or (state is None and season.entry != EntryRule.OPEN):
        raise Refused(_("You are not entered in this season."))
    _set_state(season, [player.pk], EntryState.WITHDRAWN, timezone.now())


def decide(season: Season, player: Player, state: EntryState, *, tell: bool = True) -> None:
    decide_all(season, [player.pk], state, tell=tell)


@turn()
def decide_all(season: Season, players: Collection[int], state: EntryState, *, tell: bool) -> None:
    """An organiser's word, whatever the dates."""
    lock_open_season(season)
    changed = _set_state(season, players, state, timezone.now())
    if tell:
        news = (News(kind=NewsKind.ENTRY, season=season, player_id=each) for each in changed)
        News.objects.bulk_create(news)


@turn()
def approve_all(season: Season, among: Collection[int] | None = None) -> int:
    """Returns how many still wait."""
    lock_open_season(season)
    waiting = waiting_for_approval(season)
    approved = waiting if among is None else [player for player in waiting if player in among]
    decide_all(season, approved, EntryState.ENTERED, tell=True)
    return len(waiting) - len(approved)


def waiting_for_approval(season: Season) -> list[int]:
    return list(season.entries.filter(state=EntryState.PENDING).values_list("player", flat=True))


class Listed(NamedTuple):
    entered: list[int]
    # They withdrew or were removed, and stay out.
    left_out: list[int]


@turn()
def enter_listed(season: Season, players: Iterable[int]) -> Listed:
    """Enter a roster. Sending it again brings back nobody who has left since."""
    lock_open_season(season)
    people = dict.fromkeys(map(Identities.of(season.league_id).head, players))
    out = who_has_left(season)
    listed = Listed([pk for pk in people if pk not in out], [pk for pk in people if pk in out])
    _set_state(season, listed.entered, EntryState.ENTERED, timezone.now())
    return listed


def who_has_left(season: Season) -> set[int]:
    return set(season.entries.filter(state__in=_OUT).values_list("player", flat=True))


def entered_among(season: Season, players: Sequence[Player], moment: datetime) -> set[int]:
    is_open, identities = season.entry == EntryRule.OPEN, Identities.of(season.league_id)
    heads = {each.pk: identities.head(each.pk) for each in players if not each.is_computer}
    known = {entry.player_id: entry for entry in season.entries.filter(player__in=heads.values())}
    return {
        player
        for player, head in heads.items()
        if (known[head].was_in(moment, by_default=is_open) if head in known else is_open)
    }


def _may_be_a_guest(season: Season, player: Player) -> bool:
    return season.league.possible_doubles.filter(into=player, rejected=False).exists()


def _set_state(
    season: Season, players: Collection[int], state: EntryState, at: datetime
) -> list[int]:
    """Returns those for whom it is a change. The caller holds the lock."""
    known = {entry.player_id: entry for entry in season.entries.filter(IdIn("player", players))}
    changed = []
    for player in players:
        entry = known.get(player) or Entry(season=season, player_id=player)
        if entry.state == state:
            continue
        # Leaving is always possible, and so is the answer to a request.
        is_out = entry.state in _OUT
        if is_out and state not in _OUT and len(entry.changes) >= limits.CHANGES_AN_ENTRY:
            raise Refused(_("This entry has been changed too often to be made again this season."))
        changes = [*entry.changes, [at.timestamp(), state == EntryState.ENTERED]]
        changed.append(Entry(season=season, player_id=player, state=state, changes=changes))
    Entry.objects.bulk_create(
        changed,
        update_conflicts=True,
        unique_fields=["season", "player"],
        update_fields=["state", "changes"],
    )
    if state != EntryState.ENTERED:
        undrawn = CheckIn.objects.filter(round__season=season, round__state__in=UNPUBLISHED)
        undrawn.filter(player__in=players).delete()
    return [entry.player_id for entry in changed]
