"""Someone comes to a league: they sit down, enter or check in, in one of its groups.

Only then are they compared with its guests. So listing a stranger's id or username tells an
organiser nothing, and brings nobody in.
"""

from contextlib import suppress

from django.db.models import Q
from django.utils.translation import gettext as _

from games.leagues.models import Guest, League, News, NewsKind, Season
from games.leagues.services.people.identity import Identities
from games.leagues.services.people.merging import doubles
from games.leagues.services.people.merging.carrying import hand_over_seat
from games.leagues.services.people.merging.merges import merge
from games.leagues.services.people.organising import current_season
from games.leagues.services.people.spelling import MOST_CANDIDATES, NameIndex, first_name_of
from games.leagues.services.results.rescoring import rescore
from games.models import Player
from games.models.loaded_game import LoadedGame
from games.refused import Refused
from games.services.seating.lobby import is_reserved
from games.wording.buttons import quoted


def arrive(league: League, player: Player) -> Player:
    """Returns the row that stands for them there."""
    _recognise(league, player)
    head = Identities.of(league.pk).head(player.pk)
    return player if head == player.pk else Player.objects.get(pk=head)


def arrive_at_table(loaded: LoadedGame, player: Player) -> None:
    """They take the seat that is kept for another row of theirs."""
    if (league := _league_of(loaded)) is None:
        return
    _recognise(league, player)
    reserved = set(loaded.game.reserved_for)
    if not reserved or player.pk in reserved or loaded.is_dealt:
        return
    empty = reserved - {seat.player_id for seat in loaded.seats}
    if theirs := empty.intersection(Identities.of(league.pk).rows(player.pk)):
        hand_over_seat(loaded, min(theirs), player.pk)
    elif is_reserved(loaded) and doubles.waiting_doubles(league).filter(
        into=player, player__in=empty
    ):
        text = _(
            "A seat here is kept for a guest with a name like yours. If that is you, press "
            "%(button)s under /league, and an organiser will confirm it."
        )
        raise Refused(text % {"button": quoted("Enter", loaded.group_language)})


def recognise_players(loaded: LoadedGame) -> None:
    """For a game that has ended: someone may have been listed, or renamed, since they sat down."""
    league = _league_of(loaded)
    if league and league.guests.exists():
        for player in {stint.player for stint in loaded.stints}:
            _recognise(league, player)


def _league_of(loaded: LoadedGame) -> League | None:
    return League.objects.filter(memberships__group=loaded.game.group_id or 0).first()


def _recognise(league: League, player: Player) -> None:
    guests = _unclaimed_guests(league, player)
    season = current_season(league) if guests else None
    if season is None or season.is_closed:
        return
    names = NameIndex()
    for guest in guests:
        if guest.is_noted_as(player):
            _merge(season, guest, player)
        elif guest.first_name:
            names.add(guest.player.name, guest.pk)
    by_username = [g.pk for g in guests if g.username and g.username == player.username.lower()]
    by_id = [g.pk for g in guests if g.telegram_id == player.telegram_id]
    _ask(season, player, [*by_id, *by_username, *names.likeliest(player.name)])


def _unclaimed_guests(league: League, player: Player) -> list[Guest]:
    """Those who may be this player, unless an organiser has said that they are not."""
    if player.telegram_id is None or player.wants_forgetting:
        return []
    like = Guest.noted_as(player)
    if first_name := first_name_of(player.name):
        like |= Q(first_name=first_name)
    if not (guests := list(league.guests.filter(like).select_related("player"))):
        return []
    identities = Identities.of(league.pk)
    heads = {identities.head(guest.pk) for guest in guests}
    free = set(Player.objects.filter(pk__in=heads, telegram_id=None).values_list("pk", flat=True))
    rejected = league.possible_doubles.filter(rejected=True, into__in=identities.rows(player.pk))
    free -= set(map(identities.head, rejected.values_list("player", flat=True)))
    return [guest for guest in guests if identities.head(guest.pk) in free]


def _merge(season: Season, guest: Guest, player: Player) -> None:
    # Whatever stands in its way must not keep them from playing. The organiser is asked instead.
    with suppress(Refused):
        merge(season, guest.player, player, reason="They came on Telegram.", by=None)
        rescore(season.league_id)


def _ask(season: Season, player: Player, guests: list[int]) -> None:
    league = season.league
    # Anyone can take one guest's name after another.
    if guests and league.possible_doubles.filter(into=player).count() < MOST_CANDIDATES:
        pairs = [(guest, player.pk) for guest in guests]
        if doubles.ask_about(league, pairs):
            News.objects.create(kind=NewsKind.DOUBLE, season=season)
