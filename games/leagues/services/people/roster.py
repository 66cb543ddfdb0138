"""Storing a roster that needs no question."""

from collections.abc import Iterable

from games.jobs.long_writes import turn
from games.leagues.files.roster_file import RosterRow
from games.leagues.models import Season
from games.leagues.services.people.entries import Listed, enter_listed
from games.leagues.services.people.guests import settle_matches
from games.leagues.services.people.matching import Matcher
from games.leagues.services.people.typed import Typed
from games.refused import Refused


def import_roster(season: Season, roster: Iterable[RosterRow]) -> Listed:
    matcher = Matcher(season.league)
    matches = [matcher.match(Typed(**vars(row))) for row in roster]
    if unsure := next((match for match in matches if match.is_question), None):
        raise Refused(f"“{unsure.typed}” is not clear. Give that row a Telegram username or ID.")
    with turn():
        people = settle_matches(season.league, [(match, match.sure) for match in matches])
        return enter_listed(season, people)
