"""A round, from check-in to its close."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from hashlib import sha256
from random import Random

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from games.jobs.long_writes import turn
from games.leagues.models import (
    UNPUBLISHED,
    CheckIn,
    EntryState,
    News,
    NewsKind,
    Round,
    RoundState,
    RoundTable,
    Venue,
)
from games.leagues.services import limits
from games.leagues.services.locks import lock_open_season, lock_round
from games.leagues.services.people import entries
from games.leagues.services.rounds import dates, left_out, seating
from games.leagues.services.tables import attendance
from games.models import Group, Player
from games.refused import Refused

chance = Random()
_BEING_PREPARED = (RoundState.CHECK_IN, RoundState.DRAWN)
_PUBLISHED = "This round has been published, or called off."
_CHANGED = "The round was changed during the draw. Look at it before you draw again."
_NO_DRAFT = "There is no unpublished draw."


@turn()
def open_round(round: Round) -> None:
    """Store a new round and, unless it is the final, call for check-ins."""
    lock_open_season(round.season)
    if waiting := round.season.rounds.filter(state__in=_BEING_PREPARED).first():
        raise Refused(f"{waiting} has not been published. Publish it or call it off first.")
    add_round(round, RoundState.CHECK_IN)
    if not round.is_final:
        tell(round, NewsKind.CHECK_IN)


def add_round(round: Round, state: RoundState) -> None:
    """The caller holds the league's lock."""
    season = round.season
    if season.rounds.filter(is_final=True).exists():
        raise Refused("This season already has its final.")
    if not round.is_final and season.rounds.count() >= limits.ROUNDS_A_SEASON:
        raise Refused(f"A season can have {limits.ROUNDS_A_SEASON} rounds at most, and a final.")
    if not season.fewest_players <= round.table_size <= season.most_players:
        raise Refused("A table of that size would not count in this season.")
    round.state = state
    dates.require_in_order(round)
    round.number = (season.rounds.aggregate(last=Max("number"))["last"] or 0) + 1
    round.save()


@transaction.atomic
def open_check_in(round: Round) -> None:
    lock_round(round, RoundState.SCHEDULED, otherwise="This round’s check-in has been opened.")
    dates.require_future(round)
    round.set_state(RoundState.CHECK_IN)
    tell(round, NewsKind.CHECK_IN)


@transaction.atomic
def check_in(round: Round, player: Player, *, coming: bool, venue: Venue = Venue.MIXED) -> None:
    """A player's own word, given in one of the league's groups."""
    lock_round(round, RoundState.CHECK_IN, otherwise=_("Check-in for this round has closed."))
    if round.is_final:
        raise Refused(_("Check-in for this round has closed."))
    if not coming:
        round.check_ins.filter(player=player).delete()
    elif seating.cannot_play(round, [CheckIn(player=player, venue=venue)]):
        raise Refused(_("You are banned from the group in which this round’s tables play."))
    elif entries.enter(round.season, player) == EntryState.ENTERED:
        if round.check_ins.exclude(player=player).count() >= limits.PLAYERS_A_ROUND:
            raise Refused(_("This round is full."))
        CheckIn.objects.update_or_create(round=round, player=player, defaults={"venue": venue})


@turn()
def set_players(round: Round, players: Collection[Player]) -> None:
    """An organiser's word on who plays. An unpublished draw is discarded."""
    _require_room(len(players))
    discard_draw(round)
    round.check_ins.exclude(player__in=players).delete()
    entries.decide_all(round.season, [each.pk for each in players], EntryState.ENTERED, tell=False)
    check_ins = (CheckIn(round=round, player=player) for player in players)
    CheckIn.objects.bulk_create(check_ins, ignore_conflicts=True)
    tell(round, NewsKind.CALL)


@transaction.atomic
def discard_draw(round: Round) -> None:
    lock_round(round, *UNPUBLISHED, otherwise=_PUBLISHED)
    round.tables.all().delete()
    if round.state == RoundState.DRAWN:
        round.set_state(RoundState.CHECK_IN, round.hitch)


@transaction.atomic
def call_off(round: Round, hitch: str = "") -> None:
    """Before it is published. Its check-ins stay, in case it is given new dates."""
    discard_draw(round)
    if round.is_announced:
        tell(round, NewsKind.CALL, NewsKind.ROUND_OVER)
    round.set_state(RoundState.CALLED_OFF, hitch)


@transaction.atomic
def delete_round(round: Round) -> None:
    lock_round(round, *UNPUBLISHED, RoundState.CALLED_OFF, otherwise="This round is published.")
    if round.is_announced:
        raise Refused("The groups have been told of this round. Call it off first.")
    round.delete()


def draw(round: Round, *, shown: str = "") -> list[Player]:
    """Close check-in and draw the tables. Nobody is told yet. Returns who is out by a ban."""
    players, pools, banned = _close_check_in(round, shown)
    # The search takes seconds for a large round, so no lock is held.
    drawn = seating.tables_from(round, pools, chance)
    with turn():
        lock_round(round, RoundState.DRAWN, otherwise=_CHANGED)
        if round.tables.exists() or _checked_in(round) != players:
            raise Refused(_CHANGED)
        for number, (group, seated) in enumerate(drawn, 1):
            table = RoundTable.objects.create(
                round=round, number=number, group=group, in_person=group is None
            )
            round.check_ins.filter(player__in=seated).update(table=table)
    return banned


@turn()
def change_draw(
    round: Round, seats: Mapping[int, int | None], homes: Mapping[int, Group | None]
) -> None:
    """`seats` has each player's table, or None for a bye. `homes` has None for in person."""
    lock_round(round, RoundState.DRAWN, otherwise=_NO_DRAFT)
    tables = {table.number: table for table in round.tables.all()}
    for number in set(seats.values()):
        seated = [player for player, theirs in seats.items() if theirs == number]
        round.check_ins.filter(player__in=seated).update(table=tables.get(number or 0))
    for number, group in homes.items():
        if number in tables and tables[number].group_id != (group and group.pk):
            round.tables.filter(number=number).update(group=group, in_person=group is None)
    seating.require_playable(round)


@turn()
def publish(round: Round, *, shown: str = "") -> None:
    lock_round(round, RoundState.DRAWN, otherwise=_NO_DRAFT)
    _require_as_shown(round, shown)
    dates.require_future(round)
    round.check_ins.filter(attendance.HAS_LEFT_SEASON).delete()
    seating.require_playable(round)
    round.check_ins.filter(table=None).update(attendance=attendance.without_a_game(round))
    round.tables.filter(group__is_forum=False).update(topic=0)
    round.state, round.hitch, round.published_at = RoundState.PLAYING, "", timezone.now()
    round.save()
    tell(round, NewsKind.DRAW, NewsKind.CALL)


@transaction.atomic
def close_round(round: Round, *, quietly: bool = False) -> None:
    """Call off the online tables that have not started.

    Games under way play on, and count. A table in person goes on waiting for its result.
    """
    lock_round(round, RoundState.PLAYING, otherwise="This round is not being played.")
    round.set_state(RoundState.CLOSED)
    for table in round.tables.filter(settled=False, in_person=False):
        attendance.settle(table)
    if quietly:
        return
    tell(round, NewsKind.ROUND_OVER)
    if round.tables.filter(settled=False).exists():
        tell(round, NewsKind.HITCH)


@transaction.atomic
def change_round(round: Round, **settings: object) -> None:
    """Open tables keep their pace. New dates bring back a round that closed or was called off."""
    lock_round(round, *RoundState, otherwise="")
    venue, meeting = round.venue, (round.place, round.meets_at)
    for name, value in settings.items():
        setattr(round, name, value)
    if round.venue != venue and round.is_published:
        raise Refused("This round has been published, so its tables stay where they are.")
    if round.state == RoundState.CLOSED:
        round.state = RoundState.PLAYING
    elif round.state == RoundState.CALLED_OFF:
        round.state = RoundState.SCHEDULED
    if round.state == RoundState.SCHEDULED:
        round.opens_at = max(filter(None, (round.opens_at, timezone.now())))
    dates.require_in_order(round)
    round.hitch = ""
    round.save()
    if round.venue != venue and round.state == RoundState.DRAWN:
        discard_draw(round)
    if round.is_announced and (round.venue, (round.place, round.meets_at)) != (venue, meeting):
        tell(round, NewsKind.MOVED)
    tell(round, NewsKind.CALL)


def fingerprint(round: Round) -> str:
    """Of its state and its draw, for a page to send back."""
    seated = round.check_ins.exclude(table=None).order_by("player")
    seats = list(seated.values_list("player", "table", "table__group"))
    return sha256(f"{round.pk} {round.state} {seats}".encode()).hexdigest()[:16]


@contextmanager
def as_shown(round: Round, shown: str) -> Iterator[None]:
    """What is done within this is done to the round that had that fingerprint, or not at all."""
    with turn():
        lock_round(round, *RoundState, otherwise="")
        _require_as_shown(round, shown)
        yield


def _require_as_shown(round: Round, shown: str) -> None:
    if shown and shown != fingerprint(round):
        raise Refused(
            "Nothing is done yet: this round or its draw has just changed "
            f"(now: {round.get_state_display()}). Check, and press again if you still mean it."
        )


def left_out_text(banned: Collection[Player]) -> str:
    names = ", ".join(player.name for player in banned)
    return names and f"Left out, since they are banned where the tables play: {names}."


def tell(round: Round, *kinds: NewsKind) -> None:
    News.objects.bulk_create(News(kind=kind, season=round.season, round=round) for kind in kinds)


def _checked_in(round: Round) -> list[int]:
    return list(round.check_ins.values_list("player", flat=True))


@turn()
def _close_check_in(round: Round, shown: str) -> tuple[list[int], list[seating.Pool], list[Player]]:
    with as_shown(round, shown):
        discard_draw(round)
    round.check_ins.filter(attendance.HAS_LEFT_SEASON).delete()
    out = seating.cannot_play(round, list(round.check_ins.select_related("player")))
    banned = [check_in.player for check_in in out]
    round.check_ins.filter(player__in=banned).delete()
    players = _checked_in(round)
    _require_room(len(players))
    try:
        pools = seating.pools_of(round, chance)
    except seating.TooFewPlayers as error:
        raise seating.TooFewPlayers(f"{error} {left_out_text(banned)}".strip()) from None
    left_out.note_left_out(round, banned)
    round.set_state(RoundState.DRAWN, round.hitch)
    return players, pools, banned


def _require_room(players: int) -> None:
    if players > limits.PLAYERS_A_ROUND:
        raise Refused(f"A round can have {limits.PLAYERS_A_ROUND} players at most, not {players}.")
