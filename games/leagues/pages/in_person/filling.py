"""Whom the form offers, and the tables that it can start from."""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.http import HttpRequest
from msgspec.structs import replace

from games.access.search import is_id
from games.leagues.models import EntryState, Result, RoundTable, Season
from games.leagues.services.in_person.checks import today_in
from games.leagues.services.in_person.values import Attendee, InPersonResult
from games.leagues.services.people.directory import who_can_play
from games.leagues.services.people.identity import Identities
from games.models import Seat

_RECENT_SEATS = 200


def likeliest_first(season: Season, start: InPersonResult | None) -> list[int]:
    """Those at this table, then who played in person lately, then the season's entries."""
    everyone = dict.fromkeys(who_can_play(season.league).values_list("pk", flat=True))
    in_person = Result.objects.in_person().filter(season__league=season.league_id)
    lately = Seat.objects.filter(game__in=in_person.values("game")).order_by("-pk")
    entered = season.entries.filter(state=EntryState.ENTERED).order_by("-pk")
    likely = [
        *lately.values_list("player", flat=True)[:_RECENT_SEATS],
        *entered.values_list("player", flat=True),
    ]
    keys = (each.player for each in start.attendees) if start else ()
    here = [key for key in keys if isinstance(key, int)]
    return list(dict.fromkeys([*here, *(key for key in likely if key in everyone), *everyone]))


def tables_awaiting(season: Season) -> QuerySet[RoundTable]:
    """A round's tables that meet in person, and have no result."""
    return _tables_in_person(season).filter(settled=False).order_by("round", "number")


def asked_table(request: HttpRequest, season: Season) -> RoundTable | None:
    """Whatever has become of it: storing the result says if it is too late."""
    key = request.GET.get("table", "")
    return _tables_in_person(season).filter(pk=int(key) if is_id(key) else 0).first()


def _tables_in_person(season: Season) -> QuerySet[RoundTable]:
    tables = RoundTable.objects.filter(round__season=season, in_person=True)
    return tables.exclude(round__published_at=None).select_related("round")


def at_round_table(season: Season, table: RoundTable) -> InPersonResult:
    """Dated when it met, however much later this is."""
    start = seating(season, table.check_ins.values_list("player", flat=True))
    met = table.round.meets_at
    return (
        replace(start, day=min(start.day, met.astimezone(season.league.zone).date()))
        if met
        else start
    )


def seating(season: Season, players: Iterable[int | str]) -> InPersonResult:
    """The same people, for a new game today."""
    head = Identities.of(season.league_id).head
    attendees = (Attendee(head(key) if isinstance(key, int) else key) for key in players)
    return InPersonResult(today_in(season), tuple(attendees))


def last_table(results: QuerySet[Result]) -> list[int]:
    last = results.filter(voided=False).order_by("pk").last()
    seats = Seat.objects.filter(game=last.game_id if last else 0).order_by("position")
    return list(seats.values_list("player", flat=True))
