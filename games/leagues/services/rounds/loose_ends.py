"""What has yet to reach a season's standings, in words for its organisers."""

from games.leagues.models import RoundState, RoundTable, Season
from games.leagues.services.tables.round_tables import unplayed
from games.models import Status


def loose_ends(season: Season) -> list[str]:
    published = (RoundState.PLAYING, RoundState.CLOSED)
    tables = RoundTable.objects.filter(round__season=season, round__state__in=published)
    tables = tables.select_related("round").order_by("round", "number")
    lines = [
        f"{table} has no result yet." if table.in_person else f"{table} has not been played."
        for table in unplayed(tables)
    ]
    playing = tables.filter(game__status=Status.PLAYING)
    lines += [f"{table} is still being played." for table in playing]
    if sent_in := season.submissions.games_waiting():
        lines.append(f"Results that players sent in, and nobody has approved: {sent_in}.")
    return lines
