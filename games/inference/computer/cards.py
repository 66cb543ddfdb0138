"""Quest cards."""

import numpy as np

from games.inference.computer.mind import SURE, Mind
from games.inference.computer.teams import chance
from games.inference.habits.blueprints import FAILING
from games.inference.habits.features import place_of
from games.inference.suspicion.seating import mask_of
from games.rules.board.hands import exposed_members
from games.rules.moves import PlayCard
from games.rules.roles import Sight

# How often it plays a Fail that everyone will see, with the game not at stake.
FAILS_IN_THE_OPEN = 0.05


def play_card(mind: Mind) -> PlayCard:
    forced = mind.me.forced_card
    return PlayCard(mind.seat, mind.rng.random() >= fail_chance(mind) if forced is None else forced)


def fail_chance(mind: Mind) -> float:
    board, style = mind.board, mind.style
    assert board.proposal is not None
    quest, team = board.proposal.quest, mask_of(board.team)
    if mind.safety(mind.belief, np.array([team]), quest)[0] > SURE:
        return 0
    teamwork = style.teamwork * duty(mind, quest)
    # A Fail too many costs nothing if it ends the game. Before that it would show both fellows.
    if mind.evil_needs_one or (mind.good_needs_one and teamwork >= 0):
        return 1
    if mind.seat in exposed_members(board):
        return FAILS_IN_THE_OPEN
    [[habit], _] = mind.habit(FAILING, quest, np.array([place_of(board, board.team, quest)]))
    patience = style.patience[board.rulebook.evil_seats[board.size] > 2]
    return chance(habit - patience + teamwork)


def duty(mind: Mind, quest: int) -> int:
    """1 if fellows aboard count on its Fail, -1 if it can count on theirs, and 0 if it is alone."""
    board = mind.board
    aboard = [seat for seat in mind.known_evil if seat in board.team]
    if mind.role.sees is not Sight.FELLOW_EVIL or len(aboard) < 2:
        return 0
    exposed = exposed_members(board)
    in_turn = sorted(aboard, key=lambda seat: (seat in exposed, (seat - board.leader) % board.size))
    return 1 if mind.seat in in_turn[: board.fails_needed(quest)] else -1
