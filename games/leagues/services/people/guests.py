"""Making, changing and deleting guests."""

from collections.abc import Mapping, Sequence

from django.db.models import ProtectedError

from games.access.id_in import IdIn
from games.jobs.long_writes import turn
from games.leagues.models import CheckIn, Entry, Guest, League, PossibleDouble
from games.leagues.services import limits
from games.leagues.services.locks import lock_league
from games.leagues.services.people.matching import Match
from games.leagues.services.people.spelling import first_name_of
from games.leagues.services.people.typed import Typed
from games.models import Player, Seat
from games.refused import Refused
from games.services.people.players import new_record_key
from games.wording.names import seat_name

# For someone listed only by username or id, which a public page must not show.
NAMELESS = "Guest"


@turn()
def make_guests(league: League, people: Sequence[Typed]) -> list[Player]:
    """They are not entered in any season."""
    lock_league(league.pk)
    if people and league.guests.count() + len(people) > limits.GUESTS:
        raise Refused(f"A league can have {limits.GUESTS:,} guests at most.")
    players = Player.objects.bulk_create(
        Player(name=_name(typed), record_key=new_record_key()) for typed in people
    )
    Guest.objects.bulk_create(
        _guest(league.pk, player, typed) for player, typed in zip(players, people, strict=True)
    )
    return players


@turn()
def settle_matches(league: League, answers: Sequence[tuple[Match, int | None]]) -> list[int]:
    """Whom each name means, given the organiser's answers. None is a new guest."""
    new = iter(make_guests(league, [match.typed for match, answer in answers if answer is None]))
    people = [next(new).pk if answer is None else answer for _match, answer in answers]
    _note_handles(league, {answer: match.typed for match, answer in answers if answer})
    # Nobody is asked again about those whom they have just passed over.
    passed_over = (
        PossibleDouble(league=league, player_id=guest, into_id=other, rejected=True)
        for (match, answer), guest in zip(answers, people, strict=True)
        if answer is None
        for other in filter(None, (match.sure, *match.candidates))
    )
    PossibleDouble.objects.bulk_create(passed_over)
    return people


@turn()
def change_guest(guest: Guest, typed: Typed) -> None:
    lock_league(guest.league_id)
    player = Player.objects.filter(pk=guest.pk, guest__league=guest.league_id).first()
    if player is None:
        raise Refused("That guest has been deleted.")
    _guest(guest.league_id, player, typed).save()
    player.name = _name(typed)
    player.save(update_fields=["name"])
    for seat in player.seats.all():
        others = Seat.objects.filter(game=seat.game_id).exclude(player=player)
        seat.name = seat_name(player, others.values_list("name", flat=True))
        seat.save(update_fields=["name"])


def delete_guest(guest: Guest) -> None:
    """For someone added by mistake."""
    try:
        with turn():
            lock_league(guest.league_id)
            Entry.objects.filter(player=guest.pk, season__closed_at=None).delete()
            CheckIn.objects.filter(player=guest.pk, table=None, round__published_at=None).delete()
            Player.objects.filter(pk=guest.pk).delete()
    except ProtectedError as error:
        raise Refused(
            "This guest is in a game, a draw, a closed season or the audit trail, so cannot be "
            "deleted. Remove them from the season, or merge their row with another."
        ) from error


def _name(typed: Typed) -> str:
    return typed.bare_name[:200] or NAMELESS


def _guest(league_id: int, player: Player, typed: Typed) -> Guest:
    return Guest(
        league_id=league_id,
        player=player,
        username=typed.username.lower(),
        telegram_id=typed.telegram_id,
        first_name=first_name_of(typed.bare_name),
    )


def _note_handles(league: League, listed: Mapping[int, Typed]) -> None:
    """A later list may say more about a guest than the first did."""
    for guest in league.guests.filter(IdIn("pk", listed)).select_related("player"):
        typed, name = listed[guest.pk], guest.player.name if guest.first_name else ""
        known = Typed(name, guest.username, guest.telegram_id)
        fuller = Typed(
            name or typed.bare_name,
            typed.username.lower() or guest.username,
            typed.telegram_id or guest.telegram_id,
        )
        if fuller != known:
            change_guest(guest, fuller)
