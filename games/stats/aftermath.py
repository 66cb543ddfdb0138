"""The one way to write what follows from a game's end, whether it was played or imported."""

from collections.abc import Sequence

from games.models import UnwrittenHistory
from games.models.loaded_game import LoadedGame
from games.stats.quest_history import write_quest_history
from games.stats.summaries import summarise


def write_aftermath(loaded_games: Sequence[LoadedGame]) -> None:
    """For dealt games that are saved as over. Call it once for each, in a transaction."""
    unwritten = UnwrittenHistory.objects.filter(game__in=[each.game.pk for each in loaded_games])
    # These were summarised when they ended.
    if earlier := set(unwritten.values_list("game", flat=True)):
        unwritten.delete()
    summarise([loaded for loaded in loaded_games if loaded.game.pk not in earlier])
    write_quest_history(loaded_games)
