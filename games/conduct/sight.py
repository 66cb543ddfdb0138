"""Bans and reports are for a group's admins, and never for an organiser as such."""

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest

from games.access.accounts import player_of
from games.access.sight import Granted, administered_groups, administers_a_group
from games.conduct.models import Ban, BanQuerySet, Report
from games.conduct.services.reports import games_played_by
from games.jobs.work import request_by
from games.models import Game, Player, Status


def visible_bans(request: HttpRequest) -> BanQuerySet:
    bans = Ban.objects.filter(group__in=administered_groups(request))
    return bans.select_related("group", "player", "by", "lifted_by").order_by("-at", "-pk")


def visible_reports(request: HttpRequest) -> QuerySet[Report]:
    """None about the viewer, and none from a game that they may be playing until it has ended."""
    reports = Report.objects.filter(group__in=administered_groups(request))
    if viewer := player_of(request.user):
        reports, theirs = reports.exclude(player=viewer), games_played_by(viewer)
    else:
        # A site's admin with no Telegram account of their own here could be anyone.
        theirs = Game.objects.filter(status=Status.PLAYING)
    at_stake = Report.games_at_stake.through.objects.filter(game__in=theirs).values("report")
    shown = reports.exclude(pk__in=at_stake).select_related("group", "player", "reporter")
    return shown.prefetch_related("games_at_stake").order_by("-pk")


def bans_and_reports(request: HttpRequest, player: Player) -> tuple[BanQuerySet, QuerySet[Report]]:
    """For the template conduct/person.html."""
    return visible_bans(request).filter(player=player), visible_reports(request).filter(
        player=player
    )


def granted_to_admin(user: User) -> Granted:
    """Someone can be banned or reported who has never played."""
    request = request_by(user)
    if not administers_a_group(request):
        return Granted()
    about = (visible_bans(request), visible_reports(request))
    return Granted(people=[rows.order_by().values("player") for rows in about])
