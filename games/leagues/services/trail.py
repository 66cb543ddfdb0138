"""A season's audit trail."""

from collections.abc import Collection

from django.contrib.auth.models import User

from games.access.accounts import player_of
from games.leagues.models import Correction, CorrectionKind, Round, Season
from games.leagues.services import limits
from games.models import Player
from games.refused import Refused


def note_correction(
    season: Season, kind: CorrectionKind, reason: str, by: User | None, **about: object
) -> Correction:
    """`by` is None for what the bot does by itself, which no limit may hold up."""
    return note_corrections(season, kind, reason, by, [Correction(**about)])[0]


def note_by_hand(round: Round, what: str, by: User, players: Collection[Player] = ()) -> None:
    """Organisers play too, and this can cost a rival a game or bring them a no-show."""
    rows = [Correction(round=round, player=each) for each in players] or [Correction(round=round)]
    note_corrections(round.season, CorrectionKind.ROUND, what, by, rows)


def note_corrections(
    season: Season, kind: CorrectionKind, reason: str, by: User | None, rows: list[Correction]
) -> list[Correction]:
    """Each of `rows` says only what it is about."""
    if not reason.strip():
        raise Refused("Give a reason. Players can read it.")
    is_limited = by and kind != CorrectionKind.CLOSE
    if is_limited and season.corrections.count() + len(rows) > limits.CORRECTIONS_A_SEASON:
        raise Refused(f"A season can have {limits.CORRECTIONS_A_SEASON:,} corrections at most.")
    organiser = player_of(by) if by else None
    for row in rows:
        row.season, row.kind, row.reason = season, kind, reason.strip()[:500]
        row.organiser, row.staff = organiser, by.get_username() if by and not organiser else ""
    return Correction.objects.bulk_create(rows)
