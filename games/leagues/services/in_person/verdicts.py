"""What becomes of results that players have sent in. All who sent one game get one answer."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence

import msgspec
from django.contrib.auth.models import User
from django.db import transaction

from games.in_person.scorecard import Scorecard
from games.leagues.models import (
    CorrectionKind,
    News,
    NewsKind,
    Result,
    Season,
    Submission,
    SubmissionState,
)
from games.leagues.services.in_person import trail
from games.leagues.services.in_person.checks import line_up
from games.leagues.services.in_person.values import InPersonResult, as_told
from games.leagues.services.locks import lock_league
from games.leagues.services.trail import note_correction
from games.refused import Refused


def _likeness(season: Season, told: InPersonResult, card: Scorecard) -> str:
    """How the fingerprint begins. An evening can have several games that share it."""
    parts = sorted(f"{person!r} {side}" for person, side in line_up(season, told))
    return hashlib.sha256(f"{told.day} {card.winner} {parts}".encode()).hexdigest()[:24]


def new_fingerprint(season: Season, told: InPersonResult, card: Scorecard) -> str:
    latest = season.submissions.last()
    return f"{_likeness(season, told, card)}{latest.pk if latest else 0:08x}"


def sent_result(submission: Submission) -> InPersonResult:
    return msgspec.json.decode(submission.told, type=InPersonResult)


def is_as_sent(submission: Submission, told: InPersonResult, card: Scorecard) -> bool:
    """Finding a guest among the league's people amends nothing."""
    sent = sent_result(submission)
    if len(sent.attendees) != len(told.attendees):
        return False
    players = (
        old.player if isinstance(old.player, str) else new.player
        for old, new in zip(sent.attendees, told.attendees, strict=True)
    )
    return as_told(told.day, players, card) == sent


def games_like(season: Season, told: InPersonResult, card: Scorecard) -> list[list[Submission]]:
    """Each waiting game with this day, line-up and winner. The first to be sent is first."""
    games = defaultdict(list)
    for each in season.submissions.waiting().filter(
        fingerprint__startswith=_likeness(season, told, card)
    ):
        games[each.fingerprint].append(each)
    return list(games.values())


def waiting_for(season: Season, told: InPersonResult, card: Scorecard) -> list[Submission]:
    return next(iter(games_like(season, told, card)), [])


def waiting_with(submission: Submission) -> list[Submission]:
    """It and all that tell of the same game. The caller holds the league's lock."""
    waiting = submission.season.submissions.waiting()
    same = list(waiting.filter(fingerprint=submission.fingerprint))
    if submission not in same:
        raise Refused("An organiser has already decided on that result.")
    return same


def approve(submissions: Sequence[Submission], result: Result, *, is_amended: bool) -> None:
    state = SubmissionState.AMENDED if is_amended else SubmissionState.APPROVED
    _decide(submissions, state, result=result)


@transaction.atomic
def decline(submission: Submission, *, reason: str, by: User) -> None:
    """Organisers play too, so this leaves a row in the trail as well."""
    season = submission.season
    lock_league(season.league_id)
    if not reason.strip():
        raise Refused("Give a reason. Whoever sent the result will read it.")
    same = waiting_with(submission)
    details = "\n".join(trail.entry_lines(sent_result(same[0]), same))
    note_correction(
        season, CorrectionKind.RESULT, f"Declined: {reason.strip()}", by, details=details
    )
    _decide(same, SubmissionState.DECLINED, reason=reason.strip()[:500])


def _decide(submissions: Sequence[Submission], state: SubmissionState, **answer: object) -> None:
    decided = Submission.objects.filter(pk__in=[each.pk for each in submissions])
    decided.update(state=state, told="", **answer)
    News.objects.bulk_create(
        News(kind=NewsKind.VERDICT, season_id=each.season_id, submission=each)
        for each in submissions
    )
