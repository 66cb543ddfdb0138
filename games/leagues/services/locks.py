"""One lock for each league, so that results, corrections and closing never cross.

Call these inside a transaction. Each reads its row again once it has the lock.
"""

from django.utils.translation import gettext as _

from games.leagues.models import League, Round, Season
from games.refused import Refused


def lock_league(league_id: int) -> League:
    return League.objects.select_for_update(no_key=True).get(pk=league_id)


def lock_open_season(season: Season) -> None:
    lock_league(season.league_id)
    season.refresh_from_db()
    if season.is_closed:
        raise Refused(_("This season is closed, so nothing in it can change."))


def lock_round(round: Round, *states: str, otherwise: str) -> None:
    lock_open_season(round.season)
    try:
        round.refresh_from_db()
    except Round.DoesNotExist:
        raise Refused("This round has been deleted.") from None
    if round.state not in states:
        raise Refused(otherwise)
