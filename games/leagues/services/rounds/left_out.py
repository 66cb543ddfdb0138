"""An admin who plays could ban a rival, so what a ban does to a round is there for all to see.

Who gave it, and why, stay with the group's admins.
"""

from collections.abc import Collection
from datetime import timedelta

from django.utils import timezone

from games.conduct.models import Ban
from games.conduct.services.bans import bans_on
from games.leagues.models import (
    UNPUBLISHED,
    CheckIn,
    CorrectionKind,
    EntryState,
    Round,
    RoundState,
    Season,
)
from games.leagues.services.people.identity import Identities
from games.leagues.services.trail import note_correction
from games.models import Group, Player


def note_left_out(round: Round, players: Collection[Player]) -> None:
    """By its draw. The caller holds the league's lock."""
    season, reason = round.season, f"The draw of {round} left them out."
    for player in players:
        bans = (ban for group in season.league.groups for ban in bans_on(group, player)[:1])
        details = "\n".join(_described(season, ban) for ban in bans)
        note_correction(
            season, CorrectionKind.BAN, reason, None, round=round, player=player, details=details
        )


def note_rivals_ban(group: Group, player: Player) -> None:
    """As it is given, since it may stop a check-in or close a table, which no draw would show."""
    seasons = Season.objects.filter(
        league__memberships__group=group,
        closed_at=None,
        rounds__state__in=(*UNPUBLISHED, RoundState.PLAYING),
    )
    for season in seasons.distinct():
        ban = bans_on(group, player).latest("at")
        is_rivals = _plays_in(season, player.pk) and (not ban.by_id or _plays_in(season, ban.by_id))
        today = season.corrections.filter(at__gt=timezone.now() - timedelta(days=1))
        if is_rivals and not today.filter(kind=CorrectionKind.BAN, player=player).exists():
            reason, details = "It can keep them from a round.", _described(season, ban)
            note_correction(
                season, CorrectionKind.BAN, reason, None, player=player, details=details
            )


def _described(season: Season, ban: Ban) -> str:
    if ban.by_id is None:
        by = "an unnamed admin, who may play"
    else:
        by = "an admin who " + ("plays" if _plays_in(season, ban.by_id) else "does not play")
    return f"Banned in {ban.group} by {by} in this season."


def _plays_in(season: Season, player: int) -> bool:
    head = Identities.of(season.league_id).head(player)
    signs = (
        season.entries.filter(state=EntryState.ENTERED),
        season.credits.all(),
        CheckIn.objects.filter(round__season=season),
    )
    return any(rows.filter(player=head).exists() for rows in signs)
