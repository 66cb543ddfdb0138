"""A league made from a group's past games, for the demo."""

from datetime import timedelta
from decimal import Decimal

from django.db import transaction
from django.utils import timezone

from games.leagues.models import (
    Attendance,
    CheckIn,
    League,
    Membership,
    News,
    Result,
    Round,
    RoundState,
    RoundTable,
    Season,
)
from games.leagues.services.people import organising
from games.leagues.services.results import corrections
from games.leagues.services.results.entering import enter_games
from games.leagues.services.results.rescoring import recompute
from games.leagues.services.standings import standings_of
from games.models import Group, Player

_GAMES_A_SEASON = 60


@transaction.atomic
def build_demo_league(group: Group, name: str = "Round Table League") -> League:
    """A closed season with a final, and an open one with corrections. Nobody is told of it.

    Called again, it returns the group's league.
    """
    if league := organising.league_of(group):
        return league
    ended = group.games.exclude(started_at=None).exclude(finished_at=None)
    games = list(ended.order_by("-started_at")[: 2 * _GAMES_A_SEASON])[::-1]
    if len(games) < 2:
        raise ValueError("A demo league needs a group with games.")
    league = League.objects.create(name=name, is_public=True, time_zone=group.time_zone)
    halves = games[: len(games) // 2], games[len(games) // 2 :]
    first, second = (half[0].started_at or timezone.now() for half in halves)
    Membership.objects.create(league=league, group=group, since=first)
    past = Season.objects.create(league=league, name="Season 1", starts_at=first, ends_at=second)
    ends = timezone.now() + timedelta(days=45)
    season = Season.objects.create(league=league, name="Season 2", starts_at=second, ends_at=ends)
    for each, half in zip((past, season), halves, strict=True):
        enter_games(each, [game.pk for game in half])
    recompute(league)
    _as_final(past.results.latest("at"))
    Season.objects.filter(pk=past.pk).update(closed_at=second)

    standings = standings_of(season)
    organiser, teacher = (
        Player.objects.get(pk=row.player) for row in (standings[-1], standings[2])
    )
    league.organisers.add(organiser)
    by = organising.organiser_account(organiser)
    corrections.adjust(season, teacher, Decimal(2), reason="Taught the newcomers", by=by)
    reason = "A role was shown by mistake"
    corrections.set_voided(season.results.earliest("at"), True, reason=reason, by=by)
    # The demo's hint for a newcomer shows only while the group is empty.
    News.objects.filter(season__league=league).delete()
    return league


def _as_final(result: Result) -> None:
    game = result.game
    assert game.group is not None
    final = Round.objects.create(
        season=result.season,
        number=1,
        is_final=True,
        state=RoundState.CLOSED,
        published_at=game.started_at,
        closes_at=result.at,
    )
    result.round_table = RoundTable.objects.create(
        round=final, number=1, group=game.group, topic=0, game=game, settled=True
    )
    result.save()
    CheckIn.objects.bulk_create(
        CheckIn(
            round=final, player_id=player, table=result.round_table, attendance=Attendance.PLAYED
        )
        for player in game.seats.filter(from_step=0).values_list("player", flat=True)
    )
