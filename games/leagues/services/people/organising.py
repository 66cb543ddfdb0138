"""Leagues, their groups and their organisers."""

from django.contrib.auth.models import User
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.access.accounts import account_of
from games.access.links import login_link
from games.leagues.models import (
    CorrectionKind,
    EntryState,
    League,
    Membership,
    News,
    NewsKind,
    Season,
)
from games.leagues.models.league import LONGEST_NAME, new_token
from games.leagues.services import limits
from games.leagues.services.locks import lock_league
from games.leagues.services.people import entries
from games.models import Group, Player, Status
from games.refused import Refused
from games.wording.names import inert, readable


def league_of(group: Group) -> League | None:
    return League.objects.filter(memberships__group=group).first()


def current_season(league: League) -> Season | None:
    """The one being played or, between seasons, the latest."""
    seasons = league.seasons.select_related("league")
    running = seasons.filter(closed_at=None, starts_at__lte=timezone.now())
    return running.first() or seasons.filter(closed_at=None).last() or seasons.first()


@transaction.atomic
def found_league(*, name: str, group: Group, organiser: Player) -> Season:
    """A league whose first season is open from now on."""
    name = readable(name).strip("\"“”«»' ")
    if not name:
        raise Refused(_("Give the league a name, as in /league new Friday Knights"))
    if len(name) > LONGEST_NAME:
        raise Refused(_("A league’s name can have 60 characters at most."))
    _require_free(group)
    if organiser.organised_leagues.count() >= limits.LEAGUES_AN_ORGANISER:
        raise Refused(_("You organise too many leagues to start another."))
    league = League.objects.create(name=name, time_zone=group.time_zone or organiser.time_zone)
    league.organisers.add(organiser)
    Membership.objects.create(league=league, group=group)
    return Season.objects.create(league=league, name=_("Season 1"), takes_earlier_deals=True)


@transaction.atomic
def add_group(*, code: str, group: Group) -> League:
    """The caller has checked that one of the group's admins asks."""
    _require_free(group)
    leagues = League.objects.select_for_update(no_key=True)
    league = leagues.filter(join_code=code.strip().casefold()).first()
    if league is None:
        raise Refused(_("That code is wrong or has been used. Ask an organiser for a new one."))
    if league.memberships.count() >= limits.GROUPS:
        raise Refused(_("That league has as many groups as a league can have."))
    league.join_code = new_token()
    league.save(update_fields=["join_code"])
    Membership.objects.create(league=league, group=group)
    return league


@transaction.atomic
def remove_group(league: League, group: Group, *, by: Player | None) -> None:
    """Its results stay. Its games under way will not count, so the audit trail notes them."""
    lock_league(league.pk)
    if (season := current_season(league)) and not season.is_closed:
        dropped = group.games.filter(status=Status.PLAYING, round_table=None).count()
        reason = f"{group} left the league. Games under way that no longer count: {dropped}."
        season.corrections.create(kind=CorrectionKind.GROUP, reason=reason, organiser=by)
    league.memberships.filter(group=group).delete()


@transaction.atomic
def add_organiser(league: League, player: Player) -> None:
    lock_league(league.pk)
    if league.organisers.count() >= limits.ORGANISERS:
        raise Refused(f"A league can have {limits.ORGANISERS} organisers at most.")
    league.organisers.add(player)
    if season := league.seasons.first():
        News.objects.create(kind=NewsKind.ORGANISER, season=season, player=player)


@transaction.atomic
def remove_organiser(league: League, player: Player) -> None:
    lock_league(league.pk)
    if not league.organisers.exclude(pk=player.pk).exists():
        raise Refused("A league needs an organiser. Add another first.")
    league.organisers.remove(player)


def organiser_link(player: Player) -> str:
    user, leagues = organiser_account(player), list(player.organised_leagues.all()[:2])
    season = current_season(leagues[0]) if len(leagues) == 1 else None
    if season is None:
        return login_link(user, leads_to=reverse("admin:leagues_league_changelist"))
    return login_link(user, leads_to=reverse("admin:leagues_season_overview", args=[season.pk]))


@transaction.atomic
def organiser_account(player: Player) -> User:
    if not player.organised_leagues.exists():
        raise Refused(
            _(
                "You do not organise a league. To start one, send /league new and its name in a "
                "group where you are an admin."
            )
        )
    return account_of(player).user


def forget_in_leagues(player: Player) -> None:
    """Call this before their name and Telegram id are erased. Their results stay, nameless."""
    player.organised_leagues.clear()
    staying = player.entries.filter(state__in=(EntryState.ENTERED, EntryState.PENDING))
    for entry in staying.filter(season__closed_at=None).order_by("season__league"):
        entries.withdraw(entry.season, player)


def _require_free(group: Group) -> None:
    Group.objects.select_for_update(no_key=True).get(pk=group.pk)
    if league := league_of(group):
        raise Refused(
            _("This group already plays in %(league)s. /league shows it.")
            % {"league": inert(league.name)}
        )
