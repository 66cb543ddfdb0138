"""Groups that play whole games through the chat, and remember every move that they pressed."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from random import Random

import psycopg

from games.rules.board import Phase
from games.rules.moves import Assassinate, CastVote, Inspect, PlayCard, Propose, SeatMove
from games.rules.state import State
from games.rules.view import view
from telegram_standin import Message, Press, StandIn, User
from tests.support.bot.presses import presses_for
from tests.support.stack.database import seating, states

NAMES = ("Ann", "Bob", "Cyd", "Dev", "Eli", "Fay", "Gus", "Hal", "Ivy", "Jon")


@dataclass
class Pressed:
    step: int
    move: SeatMove
    press: Press


class Party:
    """It learns from the database who is awaited, and acts once the chat shows that step."""

    def __init__(
        self, telegram: StandIn, size: int = 5, *, seed: int = 0, turn: int = 1500, misses: int = 0
    ) -> None:
        """One player stays away from the first `misses` votes, which therefore time out.

        The default turn is just short of a slow game, where each vote takes five seconds to close.
        """
        self.users = [telegram.user(name) for name in NAMES[:size]]
        self.group = telegram.group(f"Table {seed}", self.users, supergroup=True)
        self.turn, self._misses, self._dice = turn, misses, Random(seed)
        self.game_id, self._game_in_buttons = 0, ""
        self.seated: list[User] = []
        self.pressed: list[Pressed] = []
        self.holds_at_step: int | None = None
        self._answered: set[int] = set()
        self._step = 0
        self._lobby: Message | None = None
        self.users[0].say(self.group, f"/newgame {turn}s")

    @property
    def is_over(self) -> bool:
        texts = (message.text for message in self.group.bot_messages)
        # The board's "at five, Evil wins" is not the end.
        return any("🏆 Good wins" in text or "🏆 Evil wins" in text for text in texts)

    @property
    def shown_step(self) -> int:
        return self._newest()[1]

    def act(self, known: dict[int, State], seats: dict[int, list[int]]) -> None:
        message, step, actions = self._newest()
        # A webhook keeps only each player's own presses in order, so the host looks first.
        if self._lobby and len(seats[self.game_id]) == len(self.users):
            self._press(self.users[0], self._lobby, "start", 0)
            self._lobby = None
        if message is None or message.id in self._answered or step == self.holds_at_step:
            return
        state = known.get(self.game_id)
        if step == 0 and not self._answered and "join" in actions:
            self._lobby = message
            for user in self.users[1:]:
                self._press(user, message, "join", 0)
        elif "resume" in actions:
            self._press(self.users[0], message, "resume", step)
        elif step > self._step:
            if state is None or state.board.step != step:
                return
            users = {user.id: user for user in self.users}
            self.seated = self.seated or [users[pk] for pk in seats[self.game_id]]
            self._play(message, state)
            self._step = step
        self._answered.add(message.id)

    def _newest(self) -> tuple[Message | None, int, set[str]]:
        for message in reversed(self.group.bot_messages):
            data = [each.callback_data.split(":") for each in message.buttons if each.callback_data]
            if data:
                self.game_id = self.game_id or int(data[0][1].partition(".")[0])
                self._game_in_buttons = data[0][1]
                return message, int(data[0][2]), {each[0] for each in data}
        return None, 0, set()

    def _play(self, message: Message, state: State) -> None:
        board, awaited = state.board, list(state.awaited)
        if board.phase is Phase.VOTE and self._misses:
            self._misses -= 1
            awaited.pop(self._dice.randrange(len(awaited)))
        for seat in awaited:
            user = self.seated[seat]
            for move in self._choose(state, seat):
                for action, value in presses_for(move):
                    press = self._press(user, message, action, board.step, value)
                self.pressed.append(Pressed(board.step, move, press))

    def _choose(self, state: State, seat: int) -> list[SeatMove]:
        board, dice = state.board, self._dice
        others = [each for each in board.candidates if each != seat]
        match board.phase:
            case Phase.PROPOSE:
                team = dice.sample(board.seats, board.team_size(board.open_quests[0]))
                return [Propose(seat, tuple(sorted(team)))]
            case Phase.VOTE:
                vote = CastVote(seat, dice.random() < 0.7)
                # A change of mind is what a repeated update could undo.
                return [CastVote(seat, not vote.approve), vote] if dice.random() < 0.2 else [vote]
            case Phase.QUEST:
                forced = state.forced_card(seat)
                return [PlayCard(seat, dice.random() < 0.6 if forced is None else forced)]
            case Phase.LADY:
                return [Inspect(seat, dice.choice(others))]
            case Phase.ASSASSIN:
                # Anyone else would bring a warning, and take more presses.
                unknown = sorted(set(others) - view(state, seat).seen_as_evil)
                return [Assassinate(seat, (dice.choice(unknown),))]
            case _:
                return []

    def _press(
        self, user: User, message: Message, action: str, step: int, value: object = ""
    ) -> Press:
        return user.press_data(message, f"{action}:{self._game_in_buttons}:{step}:{value}")


def take_turns(parties: list[Party], database_url: str) -> None:
    # With the database away, they wait for the next round.
    with suppress(psycopg.OperationalError):
        known, seats = states(database_url), seating(database_url)
        for party in parties:
            party.act(known, seats)


def play_until(
    condition: Callable[[], object], parties: list[Party], database_url: str, patience: float = 300
) -> None:
    give_up = time.monotonic() + patience
    while not condition():
        if time.monotonic() > give_up:
            stuck = [party.group.last.text for party in parties if party.group.last]
            raise TimeoutError(f"The games got no further than: {stuck}")
        take_turns(parties, database_url)
        time.sleep(0.1)
