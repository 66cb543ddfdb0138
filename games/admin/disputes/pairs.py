"""Two people: the games that they shared, and how they did together and against each other."""

from collections import Counter
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.db.models import Count, QuerySet
from django.http import HttpRequest

from games.access.search import best_matches, is_id, search_text
from games.access.sight import visible_players
from games.admin.parts.game_rows import latest
from games.admin.parts.player_parts import role_or_side
from games.admin.parts.visible import seat_summaries
from games.models import Game, Player
from games.rules.roles import Side
from games.stats.models import SeatSummary
from games.stats.rates import Rate

GAMES_A_PAGE = 20
NAMES_OFFERED = 12


class NameBox(NamedTuple):
    """One of the page's two. Its address has the typed name as `key`, and an id as `key`_id."""

    key: str
    typed: str
    player: Player | None
    # Whom the typed name may mean, if it is not clear.
    choices: list[Player]


class PairRecord(NamedTuple):
    # The first one's wins, by the side that they were on.
    together: dict[Side, Rate]
    against: dict[Side, Rate]


def pair_context(request: HttpRequest) -> dict[str, Any]:
    boxes = [_name_box(request, key) for key in "ab"]
    one, other = (box.player for box in boxes)
    seats = seat_summaries(request)
    companions = _companions(seats, one) if one and not boxes[1].typed else {}
    labels = _labels(request, [*filter(None, (one, other)), *companions])
    context: dict[str, Any] = {
        "boxes": boxes,
        "one": one,
        "other": other,
        "ones_label": one and labels[one],
        "others_label": other and labels[other],
        "companions": [(each, labels[each], games) for each, games in companions.items()],
    }
    if one and other and one != other:
        together, against = _record(seats, one, other)
        context |= _shared_games(seats, one, other, labels, request.GET.get("page"))
        context |= {
            "together": sum(together.values(), Rate()),
            "as_good": together[Side.GOOD],
            "as_evil": together[Side.EVIL],
            "ones_wins": (wins := sum(against.values(), Rate())),
            "others_wins": Rate(wins.total - wins.hits, wins.total),
        }
    return context


def _name_box(request: HttpRequest, key: str) -> NameBox:
    people = visible_players(request)
    typed, pk = search_text(request.GET.get(key, "")), request.GET.get(f"{key}_id", "")
    chosen = people.filter(pk=int(pk)).first() if is_id(pk) else None
    # A name that was typed over the chosen one's replaces them.
    if chosen and typed in ("", search_text(chosen.name)):
        return NameBox(key, chosen.name, chosen, [])
    by_name = people.order_by("name", "pk")
    found = best_matches(by_name, typed, "name", "username", most=NAMES_OFFERED)
    if len(found) == 1:
        return NameBox(key, found[0].name, found[0], [])
    return NameBox(key, typed, None, found)


def _labels(request: HttpRequest, players: list[Player]) -> dict[Player, str]:
    """Their names, and for anyone with a namesake what tells the two apart."""
    called_so = visible_players(request).filter(name__in={each.name for each in players})
    counts = Counter(called_so.values_list("name", flat=True))
    return {
        each: f"{each.name} · {_handle(each)}" if counts[each.name] > 1 else each.name
        for each in players
    }


def _handle(player: Player) -> str:
    return f"@{player.username}" if player.username else f"#{player.pk}"


def _companions(seats: QuerySet[SeatSummary], player: Player) -> dict[Player, int]:
    """Those with whom they have shared most games."""
    beside = SeatSummary.objects.filter(game__in=seats.filter(player=player).values("game"))
    counts = beside.exclude(player=player).values_list("player").annotate(games=Count("*"))
    most = dict(counts.order_by("-games", "player")[:NAMES_OFFERED])
    players = Player.objects.in_bulk(most)
    return {players[pk]: games for pk, games in most.items()}


def _record(seats: QuerySet[SeatSummary], one: Player, other: Player) -> PairRecord:
    """Of games among people in which both have a result."""
    record = PairRecord(dict.fromkeys(Side, Rate()), dict.fromkeys(Side, Rate()))
    counted = seats.filter(with_computers=False, won__isnull=False)
    for others_side in Side:
        games = counted.filter(player=other, side=others_side).values("game")
        ones = counted.filter(player=one, game__in=games).values_list("side", "won")
        for side, won, count in ones.annotate(Count("pk")):
            rates = record.together if side == others_side else record.against
            rates[Side(side)] += Rate(count if won else 0, count)
    return record


def _shared_games(
    seats: QuerySet[SeatSummary],
    one: Player,
    other: Player,
    labels: dict[Player, str],
    number: str | None,
) -> dict[str, Any]:
    shared = seats.filter(player=one, game__in=other.summaries.values("game"))
    newest_first = shared.order_by("-game__finished_at", "-game").values_list("game", flat=True)
    page = Paginator(newest_first, GAMES_A_PAGE).get_page(number)
    ids = list(page)
    rows = latest(Game.objects.filter(pk__in=ids), GAMES_A_PAGE)
    parts = SeatSummary.objects.filter(game__in=ids, player__in=[one, other])
    part_of = {(part.game_id, part.player_id): part for part in parts}
    for row in rows:
        row["parts"] = [
            _part(labels[each], part_of[row["game"].pk, each.pk]) for each in (one, other)
        ]
    return {"page": page, "rows": rows}


def _part(name: str, part: SeatSummary) -> dict[str, Any]:
    role = role_or_side(part.role, part.side)
    return {"name": name, "role": role, "side": part.side, "won": part.won}
