"""A league's people, and what to call them so that namesakes can be told apart."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.access.id_in import IdIn
from games.leagues.models import Entry, Guest, League, Merge, Result, Season
from games.leagues.services.scope import players_of
from games.models import Player, Seat

_NUMBER = re.compile(r" \(\d{1,5}\)$")


def all_rows(league: League) -> QuerySet[Player]:
    """Those whom the league may see, with the rows that have been merged away."""
    met = players_of(League.objects.filter(pk=league.pk))
    return met.filter(is_computer=False, is_forgotten=False)


def league_people(league: League) -> QuerySet[Player]:
    """One row for each person."""
    return all_rows(league).exclude(pk__in=league.merges.values("player")).order_by("name", "pk")


def who_can_play(league: League) -> QuerySet[Player]:
    """Without those who are known only from imported games."""
    return league_people(league).filter(Q(telegram_id__isnull=False) | Q(guest__league=league))


def telegram_players(league: League) -> QuerySet[Player]:
    return all_rows(league).exclude(telegram_id=None).order_by("name", "pk")


def public_names(league_id: int, players: Iterable[int]) -> dict[int, str]:
    """Namesakes are "Alex (1)" and "Alex (2)", the same wherever the league names them."""
    names = dict(Player.objects.filter(IdIn("pk", players)).values_list("pk", "name"))
    for name, namesakes in _namesakes(league_id, names).items():
        numbered = enumerate(namesakes, 1) if len(namesakes) > 1 else ()
        names |= {pk: f"{name} ({number})" for number, pk in numbered if pk in names}
    return names


def split_number(name: str) -> tuple[str, str]:
    """A public name without its number, and the number as it is written."""
    number = _NUMBER.search(name)
    return (name[: number.start()], number[0]) if number else (name, "")


def organiser_labels(league_id: int, players: Iterable[int]) -> dict[int, str]:
    """With usernames, so not for a public page."""
    names = public_names(league_id, players)
    rows = Player.objects.filter(IdIn("pk", names))
    notes = {
        pk: _handle(username) if telegram_id else "imported" if source else ""
        for pk, username, telegram_id, source in rows.values_list(
            "pk", "username", "telegram_id", "source"
        )
    }
    for guest in Guest.objects.filter(IdIn("pk", names), league=league_id):
        noted = _handle(guest.username) or (f"ID {guest.telegram_id}" if guest.telegram_id else "")
        notes[guest.pk] = f"guest, {noted}" if noted else "guest"
    return {pk: f"{name} · {notes[pk]}" if notes[pk] else name for pk, name in names.items()}


def _handle(username: str) -> str:
    return username and f"@{username}"


def _namesakes(league_id: int, names: dict[int, str]) -> dict[str, list[int]]:
    """Found from the names, since listing all of a large league's people is slow."""
    theirs = Player.objects.filter(IdIn("pk", names)).values("name")
    on_site = list(Player.objects.filter(name__in=theirs).values_list("pk", "name"))
    counts = Counter(name for _pk, name in on_site)
    shared = {pk: name for pk, name in on_site if counts[name] > 1}
    if not shared:
        return {}
    merged = dict(Merge.objects.filter(league=league_id).values_list("player", "into"))
    # Whoever takes over the row of a guest with their name keeps its number.
    taken_over = (pk for pk in shared if pk in merged and shared.get(merged[pk]) == shared[pk])
    first_row = {merged[pk]: min(pk, merged[pk]) for pk in sorted(taken_over, reverse=True)}
    ours = _on_its_pages(league_id, shared)
    namesakes = defaultdict(list)
    # Whoever is merged away, or on no public page, must not change the others' numbers.
    for pk in sorted(
        shared, key=lambda pk: (pk in merged or pk not in ours, first_row.get(pk, pk))
    ):
        if pk in names or (pk in ours and pk not in merged):
            namesakes[shared[pk]].append(pk)
    return namesakes


def _on_its_pages(league_id: int, players: Iterable[int]) -> set[int]:
    seasons = list(Season.objects.filter(league=league_id).values_list("pk", flat=True))
    has_result = Exists(Result.objects.filter(season__in=seasons, game=OuterRef("game")))
    ours = Player.objects.filter(IdIn("pk", players)).filter(
        Exists(Guest.objects.filter(league=league_id, player=OuterRef("pk")))
        | Exists(Entry.objects.filter(season__in=seasons, player=OuterRef("pk")))
        | Exists(Seat.objects.filter(has_result, player=OuterRef("pk")))
        | Q(pk__in=Merge.objects.filter(league=league_id).values("into"))
    )
    return set(ours.values_list("pk", flat=True))
