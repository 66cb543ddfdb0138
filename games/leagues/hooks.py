"""The only way from a game's core into leagues."""

from datetime import datetime

from games.facts.gathering import game_facts
from games.leagues.services.people.organising import forget_in_leagues
from games.leagues.services.presence.arrivals import arrive_at_table, recognise_players
from games.leagues.services.presence.forgetting import forget_other_rows
from games.leagues.services.results.entering import enter_result
from games.leagues.services.results.will_it_count import require_computer_allowed
from games.leagues.services.rounds.deadlines import give_back_downtime, sweep_rounds
from games.leagues.services.rounds.left_out import note_rivals_ban
from games.leagues.services.tables.one_each import require_no_other_table
from games.models import Group, Player
from games.models.loaded_game import LoadedGame
from games.services.hooks import Hooks


class LeagueHooks(Hooks):
    def game_ended(self, loaded: LoadedGame) -> None:
        recognise_players(loaded)
        enter_result(loaded)

    def erasing(self, player: Player) -> None:
        forget_other_rows(player)
        forget_in_leagues(player)

    def sitting_down(self, loaded: LoadedGame, player: Player) -> None:
        arrive_at_table(loaded, player)
        require_no_other_table(loaded, player)

    def banned(self, group: Group, player: Player) -> None:
        note_rivals_ban(group, player)

    def seating_computer(self, loaded: LoadedGame) -> None:
        require_computer_allowed(game_facts(loaded))

    def downtime(self, since: datetime, until: datetime) -> None:
        give_back_downtime(since, until)

    def sweep(self) -> None:
        sweep_rounds()
