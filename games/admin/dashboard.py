from typing import Any

from django.http import HttpRequest

from games.access.sight import visible_games
from games.admin.parts.charts import overview_context
from games.admin.parts.filters import DashboardFilter
from games.admin.parts.game_rows import finished, latest, of_kind
from games.admin.parts.visible import game_summaries, overview_summaries
from games.models.game import LIVE
from games.stats.overview import Overview

GAMES_SHOWN = 3


def dashboard(request: HttpRequest, context: dict[str, Any]) -> dict[str, Any]:
    form, summaries = DashboardFilter(request), game_summaries(request)
    group = form.cleaned_data["group"] if form.is_valid() else None
    overview = Overview(form.narrow(overview_summaries(request, group)))
    games = visible_games(request)
    if group:
        games = games.filter(group=group)
    live = games.filter(status__in=LIVE)
    is_narrowed = bool(set(form.changed_data) - {"group", "computers"})
    with_computers = bool(form.cleaned_data.get("computers"))
    ended = of_kind(finished(games), summaries, with_computers)
    return {
        **context,
        **overview_context(overview),
        "title": "Dashboard",
        "filter": form,
        "has_history": bool(overview.games) or summaries.exclude(winner="").exists(),
        "live_games": latest(live, GAMES_SHOWN),
        "finished_games": [] if is_narrowed else latest(ended, GAMES_SHOWN),
        "with_computers": with_computers,
        "chosen_group": group,
        "live_count": live.count(),
    }
