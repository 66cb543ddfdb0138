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
from games.admin.parts.game_rows import NEWEST_FIRST, latest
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
    for game, misses, vacancy in seats.values_list("game", "misses", "vacancy"):
        if misses:
            totals["misses"] += misses
            lines[game].append(f"Missed {misses} deadline{pluralize(misses)}")
        if vacancy == Vacancy.LEFT:
            totals["walk_outs"] += 1
            lines[game].append("Left before the end")
        # By being put out of the group, or in an imported game.
        if vacancy == Vacancy.KICKED and game not in kicked_from:
            totals["kicks"] += 1
            lines[game].append("Was removed")
    theirs = Game.objects.filter(Q(IdIn("pk", {*lines, *kicked_from}))).order_by(*NEWEST_FIRST)
    page = Paginator(theirs.values_list("pk", flat=True), GAMES_A_PAGE).get_page(
        request.GET.get("page")
    )
    rows = latest(Game.objects.filter(pk__in=list(page)), GAMES_A_PAGE)
    groups = administered_groups(request).filter(pk__in=[row["game"].group_id for row in rows])
    administered = set(groups.values_list("pk", flat=True))
    for row in rows:
        game = row["game"]
        row["lines"] = lines[game.pk] + [
            kick_text(kick, with_reason=game.group_id in administered)
            for kick in kicks
            if kick.game_id == game.pk
        ]
    return {"incidents": totals | {"rows": rows, "page": page}}
