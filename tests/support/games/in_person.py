"""Results in person, as values and as the form sends them."""

from games.leagues.services.in_person.checks import today_in
from games.leagues.services.in_person.sending_in import ResultSender, send_in
from games.leagues.services.in_person.storing import store_result
from games.leagues.services.in_person.values import Attendee, InPersonResult
from games.leagues.services.results.rescoring import rescore
from games.rules.deal import EVIL_SEATS
from games.rules.roles import Side


def told(season, people, winner=Side.GOOD, *, roles=(), day=None, **more):
    """The last of `people`, who are players or new guests' names, are Evil."""
    good = len(people) - EVIL_SEATS[len(people)]
    attendees = tuple(
        Attendee(
            getattr(person, "pk", person),
            Side.GOOD if at < good else Side.EVIL,
            roles[at] if roles else None,
        )
        for at, person in enumerate(people)
    )
    return InPersonResult(day or today_in(season), attendees, winner, **more)


def entered(club, people=None, *args, sure=False, table=None, **how):
    value = told(club.season, people or club.people[:5], *args, **how)
    result = store_result(club.season, value, by=club.user, sure=sure, table=table)
    rescore(club.league.pk)
    result.refresh_from_db()
    return result


def sent_in(season, people, *args, by=None, **how):
    send_in(ResultSender(season, by or people[0]), told(season, people, *args, **how), table=None)
    return season.submissions.last()


def posted(value, **more):
    keys = [
        f"new:{one.player}" if isinstance(one.player, str) else one.player
        for one in value.attendees
    ]
    return {
        "day": value.day.isoformat(),
        "who": keys,
        "side": [one.side for one in value.attendees],
        "role": [one.role or "" for one in value.attendees],
        "winner": value.winner or "",
        "ending": value.ending or "",
        "named": [keys[at] for at in value.named],
        **more,
    }
