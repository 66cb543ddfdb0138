"""A person's missed deadlines, walk-outs and kicks, each with its game."""

from collections import defaultdict
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest
from django.template.defaultfilters import pluralize

from games.access.id_in import IdIn
from games.access.sight import administered_groups, within_sight
from games.admin.game.trail import kick_text
from games.admin.parts.game_rows import NEWEST_FIRST, place_of
from games.models import Game, Player, Vacancy
from games.models.game import LIVE

GAMES_A_PAGE = 10


def incidents_context(request: HttpRequest, player: Player) -> dict[str, Any]:
    ended = within_sight(request, "game", "game__group") & ~Q(game__status__in=LIVE)
    kicks = list(player.kicks.filter(ended).select_related("by").order_by("pk"))
    kicked_from = {kick.game_id for kick in kicks}
    seats = player.seats.filter(Q(misses__gt=0) | ~Q(vacancy=""), ended)
    # Against computers in private, nobody is kept waiting.
    seats = seats.exclude(game__group__is_private=True)
    lines: defaultdict[int, list[str]] = defaultdict(list)
    totals = {"misses": 0, "walk_outs": 0, "kicks": len(kicks)}
    for pk, misses, vacancy in seats.values_list("game", "misses", "vacancy"):
        if misses:
            totals["misses"] += misses
            lines[pk].append(f"Missed {misses} deadline{pluralize(misses)}")
        if vacancy == Vacancy.LEFT:
            totals["walk_outs"] += 1
            lines[pk].append("Left before the end")
        # By being put out of the group, or in an imported game.
        if vacancy == Vacancy.KICKED and pk not in kicked_from:
            totals["kicks"] += 1
            lines[pk].append("Was removed")
    games = Game.objects.order_by(*NEWEST_FIRST)
    ids = list(games.filter(IdIn("pk", {*lines, *kicked_from})).values_list("pk", flat=True))
    page = Paginator(ids, GAMES_A_PAGE).get_page(request.GET.get("page"))
    shown = games.filter(IdIn("pk", page)).select_related("group").defer("state")
    administered = set(administered_groups(request).filter(IdIn("games", page)))
    rows = []
    for game in shown:
        theirs = (kick for kick in kicks if kick.game_id == game.pk)
        told = [kick_text(kick, with_reason=game.group in administered) for kick in theirs]
        rows.append({"game": game, "place": place_of(game), "lines": lines[game.pk] + told})
    return {"incidents": totals | {"rows": rows, "page": page}}
