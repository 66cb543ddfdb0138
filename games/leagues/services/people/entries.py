"""Who is in a season: registration, approval, withdrawal and the roster."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.jobs.long_writes import turn
from games.leagues.files.roster_file import RosterRow
from games.leagues.models import (
    CheckIn,
    Entry,
    EntryRule,
    EntryState,
    Invitation,
    League,
    News,
    NewsKind,
    RoundState,
    Season,
)
from games.leagues.models.id_in import IdIn
from games.leagues.services import limits
from games.leagues.services.locks import lock_open_season
from games.leagues.services.scope import players_of
from games.models import Player
from games.refused import Refused

_OUT = (EntryState.WITHDRAWN, EntryState.REMOVED)


@transaction.atomic
def enter(season: Season, player: Player) -> EntryState:
    """A player's own request, made in one of the league's groups."""
    lock_open_season(season)
    accept_invitations(season, [player])
    entry, now = season.entries.filter(player=player).first(), timezone.now()
    if entry and entry.state in (EntryState.ENTERED, EntryState.PENDING):
        return EntryState(entry.state)
    if entry and entry.state == EntryState.REMOVED:
        raise Refused(_("An organiser has turned down your entry. Ask them about it."))
    is_late = season.entry != EntryRule.OPEN and not season.late_entry and now >= season.starts_at
    if is_late or (season.ends_at and now >= season.ends_at):
        raise Refused(_("Entry has closed. An organiser can still add you."))
    state = EntryState.PENDING if season.entry == EntryRule.APPROVAL else EntryState.ENTERED
    _set_state(season, [player.pk], state, now)
    if state == EntryState.PENDING:
        News.objects.create(kind=NewsKind.PENDING, season=season)
    return state


@transaction.atomic
def withdraw(season: Season, player: Player) -> None:
    lock_open_season(season)
    accept_invitations(season, [player])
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
def approve_all(season: Season) -> None:
    lock_open_season(season)
    waiting = season.entries.filter(state=EntryState.PENDING).values_list("player", flat=True)
    decide_all(season, list(waiting), EntryState.ENTERED, tell=True)


def entered_among(season: Season, players: Sequence[Player], moment: datetime) -> set[int]:
    is_open = season.entry == EntryRule.OPEN
    people = [player for player in players if not player.is_computer]
    known = {entry.player_id: entry for entry in season.entries.filter(player__in=people)}
    invited = set() if is_open else {player.pk for player, _row in _invited(season, people)}
    return {
        player.pk
        for player in people
        if (
            known[player.pk].was_in(moment, by_default=is_open)
            if player.pk in known
            else is_open or player.pk in invited
        )
    }


def accept_invitations(season: Season, players: Sequence[Player]) -> None:
    for player, invitation in _invited(season, players):
        others = season.entries.filter(player=player).exclude(state=EntryState.PENDING)
        if not others.exists():
            _set_state(season, [player.pk], EntryState.ENTERED, invitation.at)
        Invitation.objects.filter(pk=invitation.pk).delete()


def import_roster(season: Season, roster: Iterable[RosterRow]) -> tuple[int, int]:
    """Returns how many are now entered, and how many will be when the league first meets them.

    Rows are matched only with people whom the league already knows, so a roster tells an
    organiser nothing about anyone else, not even that they use the bot.
    """
    known = defaultdict(list)
    for player in telegram_players(season.league):
        for key in _keys(player):
            known[key].append(player)
    entered, invited = set(), {}
    for listed in roster:
        match known.get(_key(listed), []):
            case []:
                invited[_key(listed)] = listed
            case [player]:
                entered.add(player.pk)
            case _several:
                raise Refused(
                    f"Several players match “{listed.name or listed.username}”. "
                    "Give that row a Telegram username or ID."
                )
    rows = {
        key: Invitation(season=season, folded_name=listed.name.casefold(), **vars(listed))
        for key, listed in invited.items()
    }
    with turn():
        lock_open_season(season)
        for waiting in season.invitations.values_list("name", "username", "telegram_id"):
            rows.pop(_key(RosterRow(*waiting)), None)
        in_league = Invitation.objects.filter(season__league=season.league_id)
        if rows and in_league.count() + len(rows) > limits.INVITATIONS:
            raise Refused(f"A league can wait for {limits.INVITATIONS:,} people at most.")
        _set_state(season, entered, EntryState.ENTERED, timezone.now())
        Invitation.objects.bulk_create(rows.values())
    return len(entered), len(invited)


def telegram_players(league: League) -> QuerySet[Player]:
    known = players_of(League.objects.filter(pk=league.pk))
    return known.exclude(telegram_id=None).order_by("name", "pk")


def invitations_for(players: Sequence[Player]) -> Q:
    return (
        Q(telegram_id__in=[player.telegram_id for player in players if player.telegram_id])
        | Q(username__in=[player.username.casefold() for player in players if player.username])
        | Q(folded_name__in=list(map(_folded_name, players)), telegram_id=None, username="")
    )


def is_for(invitation: Invitation, player: Player) -> bool:
    return player.telegram_id is not None and _key(invitation) in _keys(player)


def _invited(season: Season, players: Sequence[Player]) -> list[tuple[Player, Invitation]]:
    rows = season.invitations.filter(invitations_for(players))
    return [(player, row) for row in rows for player in players if is_for(row, player)]


def _key(row: RosterRow | Invitation) -> int | str:
    """The surest thing that a roster says about someone."""
    return row.telegram_id or (f"@{row.username}" if row.username else row.name.casefold())


def _keys(player: Player) -> tuple[int | str, ...]:
    return player.telegram_id or 0, f"@{player.username.casefold()}", _folded_name(player)


def _folded_name(player: Player) -> str:
    # A display name cannot pass for a username.
    return player.name.casefold().lstrip("@")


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
        undrawn = CheckIn.objects.filter(round__season=season, round__state=RoundState.CHECK_IN)
        undrawn.filter(player__in=players).delete()
    return [entry.player_id for entry in changed]
