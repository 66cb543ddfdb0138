"""The one way to write what follows from a game's end, whether it was played or imported."""

from collections.abc import Sequence

from games.in_person.scorecard import scorecard_of
from games.models import Status, UnwrittenHistory
from games.models.loaded_game import LoadedGame
from games.stats.models import GameSummary, SeatSummary
from games.stats.quest_history import write_quest_history
from games.stats.summaries import summarise, summarise_scorecards


def write_aftermath(loaded_games: Sequence[LoadedGame]) -> None:
    """For games that were played and are saved as over. Call it once for each, in a transaction."""
    unwritten = UnwrittenHistory.objects.filter(game__in=[each.game.pk for each in loaded_games])
    # These were summarised when they ended.
    if earlier := set(unwritten.values_list("game", flat=True)):
        unwritten.delete()
    dealt = [loaded for loaded in loaded_games if loaded.is_dealt]
    summarise([loaded for loaded in dealt if loaded.game.pk not in earlier])
    write_quest_history(dealt)
    summarise_scorecards({each: card for each in loaded_games if (card := scorecard_of(each.game))})


def rewrite_summaries(loaded: LoadedGame) -> None:
    """For a game with a scorecard, which can be corrected or, as a mistake, cancelled."""
    for summaries in (GameSummary.objects.all(), SeatSummary.objects.all()):
        summaries.filter(game=loaded.game).delete()
    if loaded.game.status == Status.FINISHED and (card := scorecard_of(loaded.game)):
        summarise_scorecards({loaded: card})
