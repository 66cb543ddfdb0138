"""The only way from a game's core into waiting."""

from games.models import Group, Player, Seat
from games.models.loaded_game import LoadedGame
from games.services.hooks import Hooks
from games.waiting import requests
from games.waiting.models import GameRequest, Summons
from games.waiting.waiting_list import end_holds, move_up, seat_those_here, waiting_for


class WaitingHooks(Hooks):
    def lobby_opened(self, loaded: LoadedGame) -> None:
        if not loaded.game.reserved_for:
            requests.note_opening(loaded, loaded.game.host_id)

    def seat_offered(self, loaded: LoadedGame, seat: Seat) -> None:
        requests.note_opening(loaded, seat.player_id)

    def seat_freed(self, loaded: LoadedGame) -> None:
        move_up(loaded, loaded)

    def last_call(self, loaded: LoadedGame) -> None:
        seat_those_here(loaded)

    def banned(self, group: Group, player: Player) -> None:
        requests.take_off_list(GameRequest.objects.filter(group=group, player=player))

    def sweep(self) -> None:
        end_holds()

    def next_in_line(self, loaded: LoadedGame) -> list[Player]:
        return [request.player for request in waiting_for(loaded)]

    def erasing(self, player: Player) -> None:
        requests.drop(GameRequest.objects.filter(player=player))
        Summons.objects.filter(player=player).delete()
