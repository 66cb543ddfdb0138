"""A spreadsheet that waits for its sender to confirm the preview."""

from io import BytesIO
from typing import IO

from django.contrib.auth.models import User

from games.jobs.held import hold
from games.jobs.work import Work
from games.leagues.files.grid import LARGEST_FILE, read_grids
from games.leagues.models import Season
from games.leagues.services.people.spelling import name_words
from games.leagues.services.results.imports import open_season
from games.models import Job, Player


class HeldSheet(Work):
    """It is never queued: confirming it uses it up."""

    title = "A spreadsheet"

    season: int
    kind: str
    # Every word in it, so that an erasure need not read the file again.
    words: str

    def may_name(self, player: Player) -> bool:
        known = set(self.words.split())
        ways = map(name_words, (player.name, player.username, str(player.telegram_id or "")))
        return any(way and known.issuperset(way) for way in ways)


def hold_sheet(season: Season, kind: str, file: IO[bytes], *, by: User) -> Job:
    """Raises Refused if it cannot be read at all."""
    content = file.read(LARGEST_FILE + 1)
    cells = {cell for grid in read_grids(content) for row in grid.rows for cell in row}
    words = set(name_words(" ".join(cells).replace("@", " ")))
    return hold(HeldSheet(open_season(season.pk).pk, kind, " ".join(words)), by, BytesIO(content))
