"""Erasing the names that a league itself keeps: its guests', and those of players it uploaded."""

from django.db.models import Q

from games.leagues.models import Guest, League, Merge, PossibleDouble
from games.leagues.services.locks import lock_league
from games.leagues.services.people.guests import delete_guest
from games.leagues.services.people.identity import Identities
from games.leagues.services.people.merging.merges import part_pair
from games.leagues.services.results.imports import own_source
from games.leagues.services.results.rescoring import rescore
from games.models import Player
from games.refused import Refused
from games.services.people.players import erase_if_free, new_record_key


def forget_other_rows(player: Player) -> None:
    """Call this before their name and Telegram id are erased."""
    if player.telegram_id is None:
        return
    merges = Merge.objects.filter(Q(player=player) | Q(into=player))
    for league in League.objects.filter(pk__in=merges.values("league")).order_by("pk"):
        lock_league(league.pk)
        _leave_other_accounts(league, player)
        for row in Player.objects.filter(pk__in=Identities.of(league.pk).rows(player.pk)):
            is_uploaded = row.source.partition("/")[0] == own_source(league)
            if is_uploaded or hasattr(row, "guest"):
                _erase(row)
    for guest in Guest.objects.filter(Guest.noted_as(player)).order_by("league"):
        _forget_listing(guest, player)
    PossibleDouble.objects.filter(Q(player=player) | Q(into=player)).delete()


def delete_league(league: League) -> None:
    """With its guests. One who sat in a game keeps that seat, without their name."""
    lock_league(league.pk)
    guests = Player.objects.filter(guest__league=league)
    seated = list(guests.exclude(seats=None))
    others = list(guests.filter(seats=None).values_list("pk", flat=True))
    league.delete()
    Player.objects.filter(pk__in=others).delete()
    for guest in seated:
        erase_if_free(guest)


def _leave_other_accounts(league: League, player: Player) -> None:
    """Another account has not asked to be forgotten, and must not be left under no name."""
    season = league.seasons.first()
    while season and (other := _other_account(league, player)):
        part_pair(season, player.pk, other.pk, reason="One of the accounts was erased.")
        rescore(league.pk)


def _other_account(league: League, player: Player) -> Player | None:
    rows = Player.objects.filter(pk__in=Identities.of(league.pk).rows(player.pk))
    return rows.exclude(pk=player.pk).exclude(telegram_id=None).first()


def _forget_listing(guest: Guest, player: Player) -> None:
    """A guest who was listed with their id or username, and never met them."""
    lock_league(guest.league_id)
    head = Player.objects.get(pk=Identities.of(guest.league_id).head(guest.pk))
    is_another = head.telegram_id or PossibleDouble.objects.filter(
        player=guest.pk, into=player, rejected=True
    )
    if guest.is_noted_as(player) and not is_another:
        try:
            delete_guest(guest)
        except Refused:
            _erase(guest.player)
        return
    if guest.telegram_id == player.telegram_id:
        guest.telegram_id = None
    if guest.username == player.username.lower():
        guest.username = ""
    guest.save()


def _erase(row: Player) -> None:
    Guest.objects.filter(player=row).delete()
    PossibleDouble.objects.filter(Q(player=row) | Q(into=row)).delete()
    # In an uploaded file, a player's key is often their name.
    row.record_key = new_record_key()
    erase_if_free(row)
