"""Ended games whose every move a test chooses."""

from django.db import transaction

from games.endings import conclude
from games.models import Status
from games.rules.board import Phase
from games.rules.moves import Assassinate
from games.rules.play import apply
from tests.games.rules import playing
from tests.games.tables import dealt_table

# In playing.FIVE the seats are Merlin, Percival, a servant, the assassin and Morgana.


def good_quests(state=None):
    state = state or playing.table()
    for _ in range(3):
        state = playing.quest(state)
    return state


def assassin_names(seat, state=None):
    return apply(good_quests(state), Assassinate(3, (seat,)))


def three_fails():
    state = playing.table()
    for _ in range(3):
        state = playing.quest(state, fails=[3])
    return state


def seated(players=5, group=None):
    """A live game in which the players sit in the order given."""
    table = dealt_table(players, group=group)
    for position, seat in enumerate(table.stints):
        seat.position = position
        seat.save()
    return table


@transaction.atomic
def end_as(table, state):
    """A state that is not over ends as a cancelled game."""
    table.set_state(state)
    conclude(table, Status.FINISHED if state.board.phase is Phase.OVER else Status.CANCELLED)
    return table


def ended(state, players=5, group=None):
    return end_as(seated(players, group), state)
