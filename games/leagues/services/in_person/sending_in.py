"""A player sends in a result, through a link that the bot gave them in private."""

from datetime import timedelta
from enum import StrEnum
from typing import NamedTuple

import msgspec
from django.conf import settings
from django.core import signing
from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlencode
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.leagues.models import (
    Entry,
    EntryState,
    League,
    Merge,
    News,
    NewsKind,
    Result,
    RoundTable,
    Season,
)
from games.leagues.services import limits
from games.leagues.services.in_person import verdicts
from games.leagues.services.in_person.checks import check_result, require_no_doubt
from games.leagues.services.in_person.values import InPersonResult, as_told
from games.leagues.services.locks import lock_open_season
from games.leagues.services.people.identity import Identities
from games.leagues.services.people.organising import current_season
from games.models import Player
from games.refused import Refused

KEY_LIFETIME = timedelta(hours=12)


class SentInAs(StrEnum):
    FIRST = "first"
    # Another player has sent the same game.
    SECONDED = "seconded"


class ResultSender(NamedTuple):
    season: Season
    player: Player


def seasons_of(player: Player) -> list[Season]:
    """Those in which they may send in a result, newest league first."""
    played = Result.objects.filter(game__in=player.seats.values("game")).order_by()
    leagues = League.objects.filter(
        Q(pk__in=played.values("season__league"))
        | Q(pk__in=player.entries.values("season__league"))
        | Q(pk__in=player.organised_leagues.values("pk"))
        | Q(pk__in=Merge.objects.filter(Q(player=player) | Q(into=player)).values("league"))
    )
    seasons = filter(None, map(current_season, leagues.order_by("-pk")))
    return [season for season in seasons if not season.is_closed and _is_own(season, player)]


def require_own_player(season: Season, player: Player) -> None:
    """The form names the league's people, so it is not for whoever finds the group."""
    if season.is_closed:
        raise Refused(_("This season is closed, so nothing in it can change."))
    if not _is_own(season, player):
        raise not_own_player()


def not_own_player() -> Refused:
    return Refused(_("Only the players of a league’s open season can send in a result."))


def _is_own(season: Season, player: Player) -> bool:
    rows = Identities.of(season.league_id).rows(player.pk)
    states = Entry.objects.filter(season=season, player__in=rows).values_list("state", flat=True)
    played = Result.objects.filter(season__league=season.league_id, game__seats__player__in=rows)
    plays = EntryState.ENTERED in states or (EntryState.REMOVED not in states and played.exists())
    return not player.is_forgotten and (plays or season.league.organisers.contains(player))


def link_for(season: Season, player: Player) -> str:
    """Their own way to the form, in the active language. Raises Refused."""
    require_own_player(season, player)
    if not settings.PUBLIC_URL:
        raise Refused(
            _("There is no form until my operator sets PUBLIC_URL. Tell an organiser the result.")
        )
    # Not the player's row number, which a restore may give to someone else.
    key = _signer(season).sign(f"{season.pk}:{player.record_key}")
    # Django logs a refused request's path, but never its query.
    query = urlencode({"key": key, "language": get_language()})
    return f"{settings.PUBLIC_URL}{reverse('send_in_result')}?{query}"


def sender_with(key: str) -> ResultSender | None:
    """None if the key is wrong or too old. Raises Refused if they may no longer send one."""
    number = key.partition(":")[0]
    seasons = Season.objects.select_related("league")
    is_number = number.isascii() and number.isdigit() and len(number) < 10
    if not is_number or (season := seasons.filter(pk=number).first()) is None:
        return None
    try:
        signed = _signer(season).unsign(key, max_age=KEY_LIFETIME)
    except signing.BadSignature:
        return None
    player = Player.objects.filter(source="", record_key=signed.partition(":")[2]).first()
    if player is None:
        return None
    require_own_player(season, player)
    return ResultSender(season, player)


@transaction.atomic
def send_in(
    sender: ResultSender, told: InPersonResult, *, table: RoundTable | None, sure: bool = False
) -> SentInAs:
    """Raises Refused, or a Doubt."""
    season, player = sender
    lock_open_season(season)
    card = check_result(season, told)
    alike = verdicts.games_like(season, told, card)
    others = [game for game in alike if all(each.sender_id != player.pk for each in game)]
    same, own = others[0] if others else [], len(alike) - len(others)
    if not sure:
        # With the count, so that a yes which is sent twice adds one game.
        text = _("You have sent this in already (%(count)d×). Go ahead only if it is another game.")
        require_no_doubt(season, told, *([text % {"count": own}] if own else []))
    lately = season.submissions.filter(sender=player, at__gt=timezone.now() - timedelta(days=1))
    if lately.count() >= limits.SENT_IN_A_DAY:
        text = _("You can send in %(most)d results a day. Give this one to an organiser.")
        raise Refused(text % {"most": limits.SENT_IN_A_DAY})
    if season.submissions.waiting().count() >= limits.SENT_IN_WAITING:
        raise Refused(_("Too many results are waiting for approval. Tell an organiser."))
    complete = as_told(told.day, (each.player for each in told.attendees), card)
    season.submissions.create(
        sender=player,
        day=told.day,
        told=msgspec.json.encode(complete).decode(),
        fingerprint=same[0].fingerprint if same else verdicts.new_fingerprint(season, told, card),
        table=table,
    )
    if not same:
        News.objects.create(kind=NewsKind.SENT_IN, season=season)
    return SentInAs.SECONDED if same else SentInAs.FIRST


def _signer(season: Season) -> signing.TimestampSigner:
    return signing.TimestampSigner(salt=f"result {season.league.token}")
