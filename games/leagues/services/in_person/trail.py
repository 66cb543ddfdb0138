"""A result in the audit trail. Players are written by key, and named as the trail is shown."""

import re
from collections.abc import Iterable, Sequence

from django.utils import translation

from games.leagues.models import Correction, CorrectionKind, Submission
from games.leagues.services.in_person.values import Attendee, InPersonResult
from games.leagues.services.people.directory import public_names
from games.rules.roles import Side
from games.wording.roles import role_name

_MENTION = re.compile(r"\{player (\d{1,18})\}")
_UNKNOWN = "not known"


def mention(player: int | str) -> str:
    return f"{{player {player}}}" if isinstance(player, int) else "a new guest"


def name_mentions(league_id: int, rows: Iterable[Correction]) -> None:
    """For showing them: they are not to be saved afterwards."""
    rows = [row for row in rows if row.kind == CorrectionKind.RESULT]
    keys = {int(key) for row in rows for key in _MENTION.findall(row.details)}
    names = public_names(league_id, keys)
    for row in rows:
        row.details = _MENTION.sub(lambda found: names.get(int(found[1]), "?"), row.details)


@translation.override("en")
def entry_lines(told: InPersonResult, sent_in: Sequence[Submission]) -> list[str]:
    facts = (f"{what}: {text}" for what, text in _facts(told).items() if text != _UNKNOWN)
    sides = (
        f"{side.title()}: " + ", ".join(_seat(one) for one in told.attendees if one.side is side)
        for side in Side
    )
    senders = ", ".join(mention(each.sender_id) for each in sent_in)
    return [" · ".join(facts), *sides, *([f"Sent in by {senders}"] if senders else [])]


@translation.override("en")
def change_lines(old: InPersonResult, new: InPersonResult) -> list[str]:
    """What, from and to."""
    before, after = _facts(old) | _parts(old), _facts(new) | _parts(new)
    return [
        f"{what}: {before.get(what, 'did not play')} → {after.get(what, 'did not play')}"
        for what in before | after
        if before.get(what) != after.get(what)
    ]


def _facts(told: InPersonResult) -> dict[str, str]:
    players = [mention(each.player) for each in told.attendees]
    return {
        "Date": f"{told.day.day} {told.day:%b %Y}",
        "Winner": told.winner.title() if told.winner else _UNKNOWN,
        "Ending": told.ending.replace("_", " ") if told.ending else _UNKNOWN,
        "Assassin": _UNKNOWN if told.assassin is None else players[told.assassin],
        "Named": ", ".join(sorted(players[seat] for seat in told.named)) or _UNKNOWN,
    }


def _parts(told: InPersonResult) -> dict[str, str]:
    return {mention(one.player): f"{one.side}".title() + _role(one) for one in told.attendees}


def _seat(attendee: Attendee) -> str:
    return mention(attendee.player) + _role(attendee)


def _role(attendee: Attendee) -> str:
    return f" ({role_name(attendee.role)})" if attendee.role else ""
