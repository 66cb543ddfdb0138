"""Ended games whose every move a test chooses."""

from django.db import transaction

from games.models import Proposal, Quest, Status, UnwrittenHistory, Vote
from games.rules.board import Phase
from games.rules.engine.play import apply
from games.rules.moves import Assassinate
from games.services.endings import conclude
from games.services.seating import lobby
from tests.support.games import rules
from tests.support.games.stored import dealt_game

# In playing.FIVE the seats are Merlin, Percival, a servant, the assassin and Morgana.


def good_quests(state=None):
    state = state or rules.new_game()
    for _ in range(3):
        state = rules.quest(state)
    return state


def assassin_names(seat, state=None):
    return apply(good_quests(state), Assassinate(3, (seat,)))


def three_fails():
    state = rules.new_game()
    for _ in range(3):
        state = rules.quest(state, fails=[3])
    return state


def seated(players=5, group=None):
    """A live game in which the players sit in the order given."""
    loaded = dealt_game(players, group=group)
    for position, seat in enumerate(loaded.stints):
        seat.position = position
        seat.save()
    return loaded


def substitute(loaded, position, player, step):
    former = loaded.seats[position]
    former.until_step = step
    former.save()
    taken = lobby.add_seat(loaded, player, position)
    taken.from_step = step
    taken.save()
    return former.player


@transaction.atomic
def end_as(loaded, state):
    """A state that is not over ends as a cancelled game."""
    loaded.set_state(state)
    conclude(loaded, Status.FINISHED if state.board.phase is Phase.OVER else Status.CANCELLED)
    return loaded


def ended(state, players=5, group=None):
    return end_as(seated(players, group), state)


def history_rows(game):
    """Its quests, proposals and votes, without their ids."""
    quests = game.quests.order_by("number")
    proposals = Proposal.objects.filter(quest__game=game).order_by("step")
    votes = Vote.objects.filter(proposal__in=proposals).order_by("proposal__step", "seat__position")
    return [
        *quests.values_list("number", "team_size", "fails_needed", "order", "fails", "succeeded"),
        *proposals.values_list("quest__number", "step", "attempt", "leader__name", "approved"),
        *votes.values_list("proposal__step", "seat__name", "approve", "on_team", "role", "side"),
    ]


def unwrite_history(games):
    """As an upgrade from a release without quests leaves them."""
    Quest.objects.filter(game__in=games).delete()
    UnwrittenHistory.objects.bulk_create(UnwrittenHistory(game=game) for game in games)
