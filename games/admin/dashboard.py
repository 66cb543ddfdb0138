from typing import Any

from django.http import HttpRequest

from games.admin.charts import overview_context
from games.admin.filters import DashboardFilter
from games.admin.game_rows import latest
from games.admin.visible import game_summaries
from games.leagues.scope import visible_games
from games.models.game import LIVE
from games.stats.overview import Overview


def dashboard(request: HttpRequest, context: dict[str, Any]) -> dict[str, Any]:
    form, summaries = DashboardFilter(request), game_summaries(request)
    overview = Overview(form.narrow(summaries))
    live = visible_games(request).filter(status__in=LIVE)
    if group := form.cleaned_data.get("group"):
        live = live.filter(group=group)
    return {
        **context,
        **overview_context(overview),
        "title": "Dashboard",
        "filter": form,
        "has_history": bool(overview.games) or summaries.exclude(ending="").exists(),
        "live_games": latest(live),
        "live_count": live.count(),
    }
