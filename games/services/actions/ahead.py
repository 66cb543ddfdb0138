"""Deciding before one is asked. Only showing a team leaves a trace that others can see.

As with turns, nothing is changed before it might refuse.
"""

from django.utils.translation import gettext as _

from games.models import Player, Seat
from games.models.loaded_game import LoadedGame
from games.refused import Refused
from games.rules.ahead.deciding import AheadEdit, CardAhead, VoteAhead
from games.rules.ahead.prospects import open_to_votes
from games.rules.board import Board, Phase, ProposedTeam
from games.rules.moves import WithdrawCard
from games.rules.view import PlayerView
from games.services import play
from games.services.actions.checks import Seen, is_of_latest_team, last_decided_team, seat_in_play
from games.services.actions.turns import StepOver, takes_cards
from games.wording.refusals import refusing


def decide(loaded: LoadedGame, player: Player | None, seen: Seen, edit: AheadEdit) -> PlayerView:
    """The view that it returns has what they have decided."""
    seat = seat_held(loaded, player, seen)
    before = loaded.view(seat)
    if not _still_stands(before.board, seen, edit):
        raise StepOver(_("It is too late to decide that ahead."), before)
    with refusing():
        loaded.decide_ahead(before.me.seat, edit)
    if loaded.board.shown != before.board.shown:
        # While a leader is choosing, the table has nothing else to look at, or to wake it.
        is_news = before.board.phase is Phase.PROPOSE and not before.board.shown
        loaded.announce() if is_news else loaded.touch()
    return loaded.view(seat)


def is_being_voted_on(loaded: LoadedGame, seen: Seen, team: ProposedTeam | None) -> bool:
    """The shown team that they saw has been proposed, so deciding on it is an ordinary move.

    A vote that was completed ahead never gets buttons of its own to change it with.
    """
    if not loaded.is_playing or loaded.board.phase is not Phase.VOTE:
        return False
    # It was shown by its leader, or else during the vote before.
    return team == loaded.board.proposal and seen.step > last_decided_team(loaded.board)


def withdraw_card(loaded: LoadedGame, player: Player | None, seen: Seen) -> None:
    """Take back a card that was played during the vote."""
    view = loaded.view(seat_held(loaded, player, seen))
    if not (loaded.board.is_before_quest and takes_cards(loaded, seen)):
        raise StepOver(_("That vote is over."), view)
    with refusing():
        play.make_move(loaded, WithdrawCard(view.me.seat))


def seat_held(loaded: LoadedGame, player: Player | None, seen: Seen) -> Seat:
    seat = seat_in_play(loaded, player, seen)
    if seat.is_given_up:
        raise Refused(_("Your seat is on offer, so you cannot move ahead."))
    return seat


def _still_stands(board: Board, seen: Seen, edit: AheadEdit) -> bool:
    """A shown team is named in full. A plan's buttons last as long as the proposal does, and
    through the plot cards' steps after it."""
    if isinstance(edit, VoteAhead | CardAhead) and edit.team:
        return edit.team in open_to_votes(board)
    lasts = board.proposal is not None or board.asked is not None
    return seen.step >= board.step or (lasts and is_of_latest_team(board, seen))
