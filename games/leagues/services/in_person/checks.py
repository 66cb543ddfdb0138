"""Whether a season can take a result. Nothing here writes."""

from collections.abc import Iterable, Iterator
from datetime import date, datetime, time, timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.in_person.checking import Told, check_scorecard
from games.in_person.scorecard import Scorecard
from games.leagues.models import Result, Season
from games.leagues.models.result import read_outcome
from games.leagues.services.in_person.values import InPersonResult
from games.leagues.services.people.directory import public_names
from games.leagues.services.people.identity import Identities
from games.leagues.services.people.matching import Matcher
from games.leagues.services.people.spelling import name_key
from games.leagues.services.people.typed import Typed
from games.refused import Refused
from games.rules.roles import Side
from games.wording.lists import listed

_EARLIEST, _LATEST = date(2000, 1, 1), date(2199, 1, 1)
_LOOKALIKES = 3
_SECOND = timedelta(seconds=1)
# Of a game that is written down on another day.
_EVENING = time(19)


class Doubt(Refused):
    """A question. Whoever is sure can go ahead."""


def check_result(season: Season, told: InPersonResult) -> Scorecard:
    """Raises Refused, with the cause."""
    keys = [each.player for each in told.attendees]
    names = public_names(season.league_id, (key for key in keys if isinstance(key, int)))
    people = [
        Told(key if isinstance(key, str) else names.get(key, "?"), each.side, each.role)
        for key, each in zip(keys, told.attendees, strict=True)
    ]
    persons = _persons(Identities.of(season.league_id), keys)
    for person, part in zip(persons, people, strict=True):
        if persons.count(person) > 1:
            raise Refused(_("%(name)s is at this table twice.") % {"name": part.name})
    card = check_scorecard(
        people, winner=told.winner, ending=told.ending, named=told.named, assassin=told.assassin
    )
    require_within(season, told.day)
    return card


def require_within(season: Season, day: date) -> None:
    first, last = _days_of(season)
    about = {"day": date_format(day), "first": date_format(first), "last": date_format(last)}
    if day < (_EARLIEST if season.takes_earlier_deals else first):
        raise Refused(_("%(day)s is before this season, which starts on %(first)s.") % about)
    if day > last:
        raise Refused(_("%(day)s is after this season, which ends on %(last)s.") % about)


def require_no_doubt(
    season: Season, told: InPersonResult, *more: str, correcting: Result | None = None
) -> None:
    """Every question is asked at once, since one yes answers them all."""
    if doubts := [*more, *_doubts(season, told, correcting), *_lookalikes(season, told)]:
        raise Doubt(" ".join(doubts))


def _doubts(season: Season, told: InPersonResult, correcting: Result | None) -> Iterator[str]:
    first, zone = _days_of(season)[0], season.league.zone
    about = {"day": date_format(told.day), "first": date_format(first)}
    if not correcting or timezone.localdate(correcting.started_at, zone) != told.day:
        if told.day > today_in(season):
            yield _("%(day)s has not come yet.") % about
        elif told.day < first:
            yield _("%(day)s is before this season, which starts on %(first)s.") % about
    for twin in [each for each in same_games(season, told) if each != correcting][:1]:
        text = _("Game %(number)d is entered already, with the same day, players and sides.")
        yield text % {"number": twin.game_id}


def _lookalikes(season: Season, told: InPersonResult) -> Iterator[str]:
    if not (new := [each.player for each in told.attendees if isinstance(each.player, str)]):
        return
    matcher = Matcher(season.league)
    for name in new:
        match = matcher.match(Typed.read(name))
        if known := [key for key in (match.sure, *match.candidates) if key][:_LOOKALIKES]:
            names = listed(public_names(season.league_id, known).values())
            text = _("%(name)s would be a new guest, but the league already has: %(names)s.")
            yield text % {"name": name, "names": names}


def same_games(season: Season, told: InPersonResult) -> list[Result]:
    """Those of that day with the same people on the same sides, whoever is said to have won."""
    identities = Identities.of(season.league_id)
    wanted = line_up(season, told)

    def is_same(result: Result) -> bool:
        parts = read_outcome(result.outcome).participants
        return {(identities.head(part.player), part.side) for part in parts} == wanted

    return list(filter(is_same, results_on(season, told.day, told.day).filter(voided=False)))


def line_up(season: Season, told: InPersonResult) -> set[tuple[int | str, Side]]:
    """Who was on which side, in whatever order and spelling they were told."""
    people = [Told("", each.side, each.role) for each in told.attendees]
    sides = check_scorecard(people, winner=Side.GOOD).sides
    keys = (each.player for each in told.attendees)
    return set(zip(_persons(Identities.of(season.league_id), keys), sides, strict=True))


def moment_of(season: Season, day: date, told_at: datetime) -> datetime:
    """When the game is taken to have been played, so that a day's games keep their order."""
    zone, moment = season.league.zone, told_at
    if timezone.localdate(told_at, zone) != day:
        earlier = (
            results_on(season, day, day)
            .order_by("-started_at")
            .values_list("started_at", flat=True)
        )
        moment = max(filter(None, (datetime.combine(day, _EVENING, zone), earlier.first())))
    if not season.takes_earlier_deals:
        moment = max(moment, season.starts_at)
    return min(moment, season.ends_at - _SECOND) if season.ends_at else moment


def today_in(season: Season) -> date:
    return timezone.localdate(timezone=season.league.zone)


def _days_of(season: Season) -> tuple[date, date]:
    zone, ends = season.league.zone, season.ends_at
    last = timezone.localdate(ends - _SECOND, zone) if ends else _LATEST
    return timezone.localdate(season.starts_at, zone), last


def results_on(season: Season, first: date, last: date) -> QuerySet[Result]:
    zone = season.league.zone
    hours = datetime.combine(first, time.min, zone), datetime.combine(last, time.max, zone)
    return Result.objects.in_person().filter(season=season, started_at__range=hours)


def _persons(identities: Identities, keys: Iterable[int | str]) -> list[int | str]:
    return [identities.head(key) if isinstance(key, int) else name_key(key) for key in keys]
