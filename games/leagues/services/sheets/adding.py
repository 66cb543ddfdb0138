"""Adding a sheet's games to a season, as a job."""

from collections.abc import Iterator

from django.contrib.auth.models import User
from msgspec import Struct

from games.jobs.work import JobRun
from games.leagues.models import RoundTable, Season
from games.leagues.services.in_person.checks import check_result
from games.leagues.services.in_person.storing import store_result
from games.leagues.services.in_person.values import InPersonResult
from games.leagues.services.people.identity import Identities
from games.leagues.services.results.imports import PROBLEMS_SHOWN, SeasonWork, open_season
from games.leagues.services.results.rescoring import rescoring_steps
from games.leagues.services.sheets.already_here import GameKey, stored_games
from games.refused import Refused

GAMES_A_STEP = 5
_STORING_SHARE = 0.9


class GameToAdd(Struct, frozen=True):
    # Its rows in the sheet.
    place: str
    # With players' keys only, so that the job holds nobody's name.
    told: InPersonResult
    table: int | None
    # How many games just like it come before it. If there are more, someone else has added it.
    alike: int


class AddSheetResults(SeasonWork):
    title = "Add a sheet of results to a season"

    games: list[GameToAdd]
    done: int = 0
    added: int = 0
    refused: list[str] = []

    def steps(self, run: JobRun) -> Iterator[None]:
        assert run.job.owner
        while batch := self.games[self.done : self.done + GAMES_A_STEP]:
            with run.step(_STORING_SHARE * (self.done + len(batch)) / len(self.games)):
                season = open_season(self.season)
                for game in batch:
                    try:
                        self.added += _add(season, game, run.job.owner)
                    except Refused:
                        # Its cause may name someone, and a job's report is kept for a day.
                        self.refused.append(game.place)
                self.done += len(batch)
            yield
        yield from rescoring_steps(open_season(self.season).league_id, run, _STORING_SHARE)

    def summary(self) -> str:
        return f"Games added: {self.added:,}."

    def problems(self) -> list[str]:
        advice = "not added, since the season has changed or is full. Upload the sheet again."
        return [f"{place}: {advice}" for place in self.refused[:PROBLEMS_SHOWN]]


def _add(season: Season, game: GameToAdd, by: User) -> bool:
    told, head = game.told, Identities.of(season.league_id).head
    card = check_result(season, told)
    players = (head(int(each.player)) for each in told.attendees)
    key = GameKey(told.day, frozenset(zip(players, card.sides, strict=True)), card.winner)
    if len(stored_games(season, told.day, told.day).get(key, ())) > game.alike:
        return False
    table = RoundTable.objects.filter(pk=game.table or 0).first()
    store_result(season, told, by=by, table=table, sure=True)
    return True
